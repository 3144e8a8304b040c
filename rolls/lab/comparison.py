"""How unequal characters are, for each way of rolling abilities under each kind of check."""

from dataclasses import dataclass
from math import fsum, sqrt

from rolls.errors import BadInput
from rolls.fields import SCORE_RANGE
from rolls.i18n import _, gettext_noop
from rolls.lab.check_dice import CheckDice
from rolls.lab.pools import PoolShape, pool_score
from rolls.lab.questions import expressions_in, odds_of, sources_in
from rolls.notation import Expression
from rolls.odds import Distribution
from rolls.ruleset import Ties

POOL = "pool"
PARTY = 4
MOST_OF_EACH = 3
TENTHS = 10

_ONE_GAP = gettext_noop(
    "With {scores} scores on {checks} checks, expect the best of four characters to succeed at an "
    "ability {best:.1%} of the time and the worst {worst:.1%}, by the luck of creation alone: a "
    "gap of {gap:.1f} points."
)
_TWO_GAPS = gettext_noop(
    "With {scores} scores on {checks} checks, expect the best of four characters to succeed at an "
    "ability {best:.1%} of the time and the worst {worst:.1%}, by the luck of creation alone: a "
    "gap of {gap:.1f} points, which shrinks to {least_gap:.1f} with {other_scores} scores on "
    "{other_checks} checks."
)


@dataclass(frozen=True)
class Method:
    """`slug` is what to ask for, beside the same pool, to get this method again."""

    source: Expression | PoolShape
    scores: Distribution
    slug: str

    @property
    def name(self) -> str:
        return self.source.text


@dataclass(frozen=True)
class Combination:
    """One ability's chance of success, over all the characters that the method makes.

    `best` and `worst` are what to expect in a party. `tenths` holds the share of characters whose
    chance is under 10%, under 20% and so on; certainty counts in the last.
    """

    method: Method
    check: CheckDice
    mean: float
    deviation: float
    best: float
    worst: float
    tenths: list[float]

    @property
    def gap(self) -> float:
        return max(self.best - self.worst, 0)


@dataclass(frozen=True)
class Comparison:
    methods: list[Method]
    combinations: list[Combination]

    @property
    def meaning(self) -> str:
        widest = max(self.combinations, key=lambda each: each.gap)
        narrowest = min(self.combinations, key=lambda each: each.gap)
        message = _ONE_GAP if narrowest is widest else _TWO_GAPS
        return _(
            message,
            scores=widest.method.name,
            checks=widest.check.dice,
            best=widest.best,
            worst=widest.worst,
            gap=widest.gap * 100,
            least_gap=narrowest.gap * 100,
            other_scores=narrowest.method.name,
            other_checks=narrowest.check.dice,
        )


def compare(scores: str, checks: str, ties: Ties | None, pool: PoolShape) -> Comparison:
    sources = sources_in(scores, MOST_OF_EACH, "scores", pool)
    rolled = [source for source in sources if isinstance(source, Expression)]
    check_dice = expressions_in(checks, MOST_OF_EACH, "checks")
    odds = odds_of(scores=rolled, checks=check_dice)
    methods = [
        _method(each, odds[each] if isinstance(each, Expression) else pool_score(*each), pool)
        for each in sources
    ]
    checked = [CheckDice(dice, odds[dice], ties) for dice in check_dice]
    return Comparison(methods, [_combine(method, check) for method in methods for check in checked])


def _method(source: Expression | PoolShape, scores: Distribution, pool: PoolShape) -> Method:
    method = Method(source, scores, POOL if source == pool else source.text)
    if scores.lowest < SCORE_RANGE.lowest or scores.highest > SCORE_RANGE.highest:
        low, high = (str(end).replace("-", "−") for end in SCORE_RANGE)
        raise BadInput(
            _(
                "Scores go from {low} to {high}, and {dice} can pass that.",
                low=low,
                high=high,
                dice=method.name,
            ),
            "scores",
        )
    return method


def _combine(method: Method, check: CheckDice) -> Combination:
    points = [(point, float(check.chance(point.value))) for point in method.scores.points()]
    mean = fsum(point.chance * success for point, success in points)
    variance = fsum(point.chance * (success - mean) ** 2 for point, success in points)
    # Success rises with the score, so the best chance in a party is that of its best score.
    best = fsum(_is_extreme(point.at_most, point.chance) * success for point, success in points)
    worst = fsum(_is_extreme(point.at_least, point.chance) * success for point, success in points)
    tenths = [0.0] * TENTHS
    for point, success in points:
        tenths[min(int(success * TENTHS), TENTHS - 1)] += point.chance
    return Combination(method, check, mean, sqrt(variance), best, worst, tenths)


def _is_extreme(no_further: float, exactly: float) -> float:
    """The chance that nobody in the party passes a score, and somebody has it."""
    return no_further**PARTY - (no_further - exactly) ** PARTY
