"""The shape of every list."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from typing_extensions import TypedDict

Item = TypeVar("Item")


class Listing(TypedDict, Generic[Item]):
    """`next` is the address of the next page, or null on the last."""

    results: list[Item]
    next: str | None


def whole(results: Iterable[Item]) -> Listing[Item]:
    return {"results": list(results), "next": None}
