"""The odds of a pool, without its joint distribution, which is far slower to count."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from rolls.odds import Distribution


class PoolShape(NamedTuple):
    """Each ability has so many `faces` of the dice to itself."""

    dice: int
    sides: int
    faces: int
    base: int

    @property
    def text(self) -> str:
        return f"{self.dice}d{self.sides} pool"


USUAL_POOL = PoolShape(dice=12, sides=6, faces=1, base=8)


def pool_score(count: int, sides: int, faces: int, base: int) -> Distribution:
    """`base` plus the number of dice that show one of so many `faces`: a binomial."""
    ways = {
        base + hits: comb(count, hits) * faces**hits * (sides - faces) ** (count - hits)
        for hits in range(count + 1)
    }
    return Distribution({score: number for score, number in ways.items() if number})


def none_gets_more(count: int, widths: Sequence[int], most: int) -> Fraction:
    """The chance that no ability gets over `most` dice, where `widths` share out every face."""
    # ways[n] counts the throws of n dice that fall among the abilities so far, within the limit.
    ways = [1] + [0] * count
    for width in widths:
        ways = [
            sum(comb(n, own) * width**own * ways[n - own] for own in range(min(n, most) + 1))
            for n in range(count + 1)
        ]
    return Fraction(ways[count], sum(widths) ** count)
