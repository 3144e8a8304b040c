"""Holding a long log in memory. As bytes, an entry takes a fifth of the room that its dicts do."""

import pickle
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

Each = TypeVar("Each")


def pack(value: object) -> bytes:
    return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)


def unpack(packed: bytes) -> Any:
    """Only for what `pack` made in this process."""
    return pickle.loads(packed)


class Packed(Generic[Each]):
    """A list that cannot be changed, and gives a fresh copy of an item each time."""

    def __init__(self, items: Iterable[Each]) -> None:
        self._items = [pack(each) for each in items]

    def __getitem__(self, position: int) -> Each:
        item: Each = unpack(self._items[position])
        return item

    def __iter__(self) -> Iterator[Each]:
        return map(unpack, self._items)
