"""The chance of each total of an expression."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise


class Distribution:
    """Holds whole-number weights, so that a question costs one search and one division."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self._totals = sorted(ways)
        self._ways_below = [0, *accumulate(ways[total] for total in self._totals)]
        self._all_ways = self._ways_below[-1]
        self._mean = Fraction(sum(total * count for total, count in ways.items()), self._all_ways)

    @cached_property
    def outcomes(self) -> tuple[tuple[int, Fraction], ...]:
        """Each possible total with its chance, in ascending order."""
        steps = pairwise(self._ways_below)
        chances = (Fraction(through - below, self._all_ways) for below, through in steps)
        return tuple(zip(self._totals, chances, strict=True))

    @property
    def mean(self) -> Fraction:
        return self._mean

    @property
    def lowest(self) -> int:
        return self._totals[0]

    @property
    def highest(self) -> int:
        return self._totals[-1]

    def at_most(self, total: int) -> Fraction:
        return Fraction(self._ways_below[bisect_right(self._totals, total)], self._all_ways)

    def at_least(self, total: int) -> Fraction:
        ways_below = self._ways_below[bisect_left(self._totals, total)]
        return Fraction(self._all_ways - ways_below, self._all_ways)
