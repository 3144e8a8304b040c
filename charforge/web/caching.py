"""Keeps what a macro rendered, for the next call with the same arguments.

A macro in an imported template sees nothing but its arguments and the language, so they are the
whole key: nothing here can go stale, or show one reader what was made for another.
"""

import pickle
from collections.abc import Callable
from hashlib import blake2b

from django.utils.translation import get_language
from markupsafe import Markup

MOST_CHARACTERS = 3_000_000


class _Memory:
    """Two generations: what goes unused for a whole one is forgotten."""

    def __init__(self) -> None:
        self.young: dict[tuple[object, bytes], Markup] = {}
        self.old: dict[tuple[object, bytes], Markup] = {}
        self.size = 0

    def keep(self, key: tuple[object, bytes], html: Markup) -> Markup:
        if self.size > MOST_CHARACTERS // 2:
            self.old, self.young, self.size = self.young, {}, 0
        self.young[key] = html
        self.size += len(html)
        return html


_memory = _Memory()


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For macros that take plain data."""

    def recall(*args: object) -> Markup:
        key = (macro, blake2b(pickle.dumps((get_language(), args)), digest_size=16).digest())
        html = _memory.young.get(key)
        return _memory.keep(key, _memory.old.get(key) or macro(*args)) if html is None else html

    return recall
