"""The shape of every list."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from django.http import HttpRequest
from typing_extensions import TypedDict

from charforge.core.links import base_url

Item = TypeVar("Item")


class Listing(TypedDict, Generic[Item]):
    """`next` is the address of the next page, or null on the last."""

    results: list[Item]
    next: str | None


def whole(results: Iterable[Item]) -> Listing[Item]:
    return {"results": list(results), "next": None}


def paged(request: HttpRequest, results: list[Item], cursor: str | None) -> Listing[Item]:
    if cursor is None:
        return whole(results)
    query = request.GET.copy()
    query["cursor"] = cursor
    return {"results": results, "next": f"{base_url(request)}{request.path}?{query.urlencode()}"}
