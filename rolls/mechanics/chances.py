"""The exact chance of each kind of roll that a ruleset asks for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import lcm
from typing import NamedTuple

from rolls.notation import parse
from rolls.notation.tree import DiceTerm
from rolls.odds import distribution
from rolls.ruleset import Ruleset, Way
from rolls.ruleset.check_parts import Judge
from rolls.ruleset.clauses import Test, read_clause


class Prospect(NamedTuple):
    """A roll that is about to be made: `dice` plus `add`, against `needed`."""

    judge: Judge
    dice: str
    needed: int
    score: int
    add: int = 0
    advantage: int = 0

    @property
    def last_to_pass(self) -> int:
        """The worst total that is enough."""
        step = 0 if self.judge.ties == "succeed" else 1 if self.judge.is_high else -1
        return self.needed + step

    def margin(self, total: int) -> int:
        return total - self.needed if self.judge.is_high else self.needed - total

    def shortfall(self, total: int) -> int:
        """0 or less if it passes."""
        return self.margin(self.last_to_pass) - self.margin(total)

    def band(self, roll: int, doubles: bool) -> int:
        """The position of the band that the dice fall in."""
        total = roll + self.add
        passed = self.shortfall(total) <= 0
        values = {
            "roll": roll,
            "total": total,
            "needed": self.needed,
            "margin": self.margin(total),
            "score": self.score,
            "passed": int(passed),
            "doubles": int(doubles),
        }
        for index, holds in _from_both_ends(self.judge.bands):
            if holds(values):
                return index
        return self.plain_success + (not passed)

    @property
    def plain_success(self) -> int:
        return sum(success for success, _when in self.judge.bands) - 1

    @property
    def chance(self) -> float:
        return _chance(self)


@lru_cache(maxsize=256)
def _from_both_ends(bands: tuple[tuple[bool, str | None], ...]) -> list[tuple[int, Test]]:
    order = sorted(range(len(bands)), key=lambda index: min(index, len(bands) - index - 0.5))
    return [(index, read_clause(when).test) for index in order if (when := bands[index][1])]


def is_double(dice: str, roll: int, faces: list[int]) -> bool:
    return roll % 11 == 0 or roll == 100 if dice == "d100" else len(set(faces)) == 1 < len(faces)


def with_tens(roll: int, tens: int) -> int:
    """A d100's units beside another tens die, on which 10 is 00. 00 and 0 make 100."""
    return (tens % 10 * 10 + roll % 10) or 100


# A sheet asks for dozens of these, and nearly always the same few.
@lru_cache(maxsize=8192)
def _chance(prospect: Prospect) -> float:
    return float(sum(band_chances(prospect)[: prospect.plain_success + 1]))


def band_chances(prospect: Prospect) -> list[Fraction]:
    """In the order of the bands."""
    if prospect.judge.by_tens or not prospect.advantage:
        return _of_one_roll(prospect)
    return _of_several(_of_one_roll(prospect), prospect.advantage)


def result_chances(prospect: Prospect) -> Iterator[tuple[int, int, Fraction]]:
    """Each band and total that the roll can come to, with its chance."""
    tens = prospect.advantage * prospect.judge.by_tens
    throws = _throws(prospect.dice, -tens if prospect.judge.is_high else tens)
    results = [
        (prospect.band(roll, doubles), roll + prospect.add, x) for roll, doubles, x in throws
    ]
    results.sort(key=lambda result: (result[0], -prospect.margin(result[1])))
    bands, totals, chances = zip(*results, strict=True)
    return zip(bands, totals, _of_several(chances, prospect.advantage - tens), strict=True)


def _of_several(best_first: Iterable[Fraction], advantage: int) -> list[Fraction]:
    """The best of several rolls is a result or better unless they all are worse."""
    count, so_far = 1 + abs(advantage), accumulate(best_first)
    through = [1 - (1 - x) ** count if advantage > 0 else x**count for x in so_far]
    return [later - earlier for earlier, later in pairwise([Fraction(0), *through])]


def _of_one_roll(prospect: Prospect) -> list[Fraction]:
    judge, tens = prospect.judge, prospect.advantage * prospect.judge.by_tens
    if not tens and not any(when for _success, when in judge.bands):
        odds, edge = distribution(parse(prospect.dice)), prospect.last_to_pass - prospect.add
        chance = odds.at_least(edge) if judge.is_high else odds.at_most(edge)
        return [chance, 1 - chance]
    ways, whole = _ways(prospect.dice, -tens if judge.is_high else tens)
    counts = [0] * len(judge.bands)
    for band, count in zip(_bands_of_throws(prospect._replace(advantage=0)), ways, strict=True):
        counts[band] += count
    return [Fraction(count, whole) for count in counts]


@lru_cache(maxsize=512)
def _bands_of_throws(prospect: Prospect) -> bytes:
    return bytes(prospect.band(roll, doubles) for roll, doubles, _odds in _throws(prospect.dice, 0))


@lru_cache(maxsize=64)
def _ways(dice: str, lower: int) -> tuple[list[int], int]:
    """Whole numbers add much faster than fractions."""
    chances = [chance for _roll, _doubles, chance in _throws(dice, lower)]
    whole = lcm(*(chance.denominator for chance in chances))
    return [int(chance * whole) for chance in chances], whole


@lru_cache(maxsize=64)
def _throws(dice: str, lower: int) -> list[tuple[int, bool, Fraction]]:
    """`lower` extra tens dice keep the lowest total, or the highest if that is negative."""
    if dice == "d100":
        return [(x, is_double(dice, x, [x]), chance) for x, chance in _percentiles(lower)]
    odds, term, found = distribution(parse(dice)), parse(dice).tree, []
    for roll in odds.totals:
        alike = Fraction(0)
        if isinstance(term, DiceTerm) and term.count > 1 and roll % term.count == 0:
            alike = min(Fraction(1, term.sides**term.count), odds.between(roll, roll))
        found += [(roll, True, alike), (roll, False, odds.between(roll, roll) - alike)]
    return [each for each in found if each[2]]


def _percentiles(lower: int) -> Iterator[tuple[int, Fraction]]:
    count, ways = 1 + abs(lower), Counter[int]()
    for units in range(10):
        by_choice = sorted((with_tens(units, tens) for tens in range(10)), reverse=lower < 0)
        for place, roll in enumerate(by_choice):
            ways[roll] = (10 - place) ** count - (9 - place) ** count
    return ((roll, Fraction(each, 10 ** (count + 1))) for roll, each in sorted(ways.items()))


def lowest_rise(rules: Ruleset, score: int, way: Way) -> int:
    always_from = rules.improvement_for(way).always_from
    return score + 1 if always_from is None else min(score + 1, always_from)


def rise_chance(rules: Ruleset, score: int, way: Way, bonus: int = 0) -> Fraction:
    improvement = rules.improvement_for(way)
    if score >= improvement.cap:
        return Fraction(0)
    if improvement.automatic:
        return Fraction(1)
    return distribution(parse(improvement.dice)).at_least(lowest_rise(rules, score, way) - bonus)
