"""Cutting thousands of totals down to as many rows as a person can read."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import count
from math import gcd
from typing import NamedTuple

from rolls.odds import Distribution

MOST_ROWS = 100
FEW_ROWS = 40
RARE = Fraction(1, 10_000)


class Bin(NamedTuple):
    """The totals from `low` to `high`. A tail gathers all the rare ones at one end."""

    low: int
    high: int
    is_tail: bool = False


def round_step(span: float, most_steps: int) -> int:
    """The least of 1, 2, 5, 10, 20, 50… that covers the span in so many steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= span)


def bands_for(compared: Collection[Distribution]) -> list[Bin]:
    """Ascending, and between them they hold each possible total once."""
    totals = sorted({total for odds in compared for total in odds.totals})
    if len(totals) <= FEW_ROWS:
        return [Bin(total, total) for total in totals]
    low = min(odds.quantile(RARE) for odds in compared)
    high = max(odds.quantile(1 - RARE) for odds in compared)
    middle = _grouped([total for total in totals if low <= total <= high], totals[0], totals[-1])
    under = [total for total in totals if total < middle[0].low]
    over = [total for total in totals if total > middle[-1].high]
    return [*_tail(under), *middle, *_tail(over)]


def _grouped(totals: list[int], lowest: int, highest: int) -> list[Bin]:
    if len(totals) <= MOST_ROWS:
        return [Bin(total, total) for total in totals]
    first, last = totals[0], totals[-1]
    # Totals that go up in tens are grouped in tens, or the bands would hold unlike numbers.
    stride = gcd(*(total - first for total in totals))
    width = stride * round_step((last - first) / stride + 1, MOST_ROWS)
    start = first - (first // stride - 1) % (width // stride) * stride
    return [
        Bin(max(low, lowest), min(low + width - stride, highest))
        for low in range(start, last + 1, width)
    ]


def _tail(totals: list[int]) -> list[Bin]:
    return [Bin(totals[0], totals[-1], is_tail=True)] if totals else []
