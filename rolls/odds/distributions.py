"""The chance of each total of an expression."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import fsum, sqrt
from typing import NamedTuple


class Point(NamedTuple):
    """One total and its chances, each rounded once from whole numbers."""

    value: int
    chance: float
    at_least: float
    at_most: float


class Distribution:
    """Holds whole-number weights, so that a question costs one search and one division."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self._totals = sorted(ways)
        self._ways_below = [0, *accumulate(ways[total] for total in self._totals)]
        self._all_ways = self._ways_below[-1]
        self.mean = Fraction(sum(total * count for total, count in ways.items()), self._all_ways)

    def points(self) -> list[Point]:
        """Each possible total with its chances, in ascending order."""
        whole = self._all_ways
        return [
            Point(total, (through - below) / whole, (whole - below) / whole, through / whole)
            for total, (below, through) in zip(
                self._totals, pairwise(self._ways_below), strict=True
            )
        ]

    @property
    def totals(self) -> Sequence[int]:
        return self._totals

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        mean = float(self.mean)
        return sqrt(fsum(point.chance * (point.value - mean) ** 2 for point in self.points()))

    def quantile(self, share: Fraction) -> int:
        """The lowest total that at least this share of rolls come to or fall under."""
        return self._totals[bisect_left(self._ways_below, share * self._all_ways, lo=1) - 1]

    @property
    def lowest(self) -> int:
        return self._totals[0]

    @property
    def highest(self) -> int:
        return self._totals[-1]

    def at_most(self, total: int) -> Fraction:
        return Fraction(self._ways_below[bisect_right(self._totals, total)], self._all_ways)

    def between(self, low: int, high: int) -> Fraction:
        through = self._ways_below[bisect_right(self._totals, high)]
        return Fraction(through - self._ways_below[bisect_left(self._totals, low)], self._all_ways)

    def at_least(self, total: int) -> Fraction:
        ways_below = self._ways_below[bisect_left(self._totals, total)]
        return Fraction(self._all_ways - ways_below, self._all_ways)
