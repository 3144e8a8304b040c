"""Where a score is likely to be after so many improvement rolls, and what they cost."""

from bisect import bisect_left
from itertools import accumulate
from math import floor
from operator import mul
from typing import NamedTuple

from typing_extensions import TypedDict

from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop, ngettext
from rolls.mechanics.advancement import can_rise, quote
from rolls.mechanics.chances import rise_chance
from rolls.messages import listed
from rolls.notation import parse
from rolls.odds import Distribution, distribution
from rolls.odds.cost import MAX_MICROSECONDS
from rolls.ruleset import Ruleset, Way

MOST_STEPS = 520
_MICROSECONDS_PER_MOVE = 0.1
_WAYS: dict[Way, str] = {
    "training": gettext_noop("training"),
    "ticks": gettext_noop("ticks"),
    "experience": gettext_noop("advances"),
}


class ForecastStep(TypedDict):
    """`low` and `high` are the 10th and 90th percentiles. `cost` is the expected cost so far."""

    step: int
    mean: float
    low: int
    median: int
    high: int
    cost: float


class RisePrice(TypedDict):
    """What one step costs at this score, its chance of a rise, and the expected cost of a rise."""

    score: int
    price: int
    chance: float
    expected_cost: float


class Forecast(NamedTuple):
    """Costs are expected values, in the `unit`. `rises` has each score that may yet rise."""

    way: Way
    unit: str
    steps: list[ForecastStep]
    scores: Distribution
    rises: list[RisePrice]

    @property
    def meaning(self) -> str:
        start, last = self.steps[0]["median"], self.steps[-1]
        if not self.rises:
            return _(
                "A score of {start} cannot rise under these rules. Try a lower one.", start=start
            )
        if last["low"] == last["high"]:
            spread = _("At least eight times in ten it is {low}.", **last)
        else:
            spread = _("At least eight times in ten it is from {low} to {high}.", **last)
        cost = _("Expected cost in {unit}: {cost:,.0f}.", unit=self.unit, cost=last["cost"])
        return " ".join([_average(self.way, start, last), spread, cost])


def _average(way: Way, start: int, last: ForecastStep) -> str:
    values = {"start": start, "mean": last["mean"]}
    match way:
        case "ticks":
            return ngettext(
                "After {count:,} tick, a score of {start} averages {mean:.1f}.",
                "After {count:,} ticks, a score of {start} averages {mean:.1f}.",
                last["step"],
                **values,
            )
        case "experience":
            return ngettext(
                "After {count:,} advance, a score of {start} averages {mean:.1f}.",
                "After {count:,} advances, a score of {start} averages {mean:.1f}.",
                last["step"],
                **values,
            )
        case "training":
            return ngettext(
                "After {count:,} week, a score of {start} averages {mean:.1f}.",
                "After {count:,} weeks, a score of {start} averages {mean:.1f}.",
                last["step"],
                **values,
            )


def ways_in_use(rules: Ruleset) -> list[Way]:
    return [way for way in _WAYS if getattr(rules, way).enabled]


def require_in_use(rules: Ruleset, way: Way) -> None:
    if not (ways := ways_in_use(rules)):
        reason = _("“{name}” has no ticks, advances or training to forecast.", name=rules.name)
        raise BadInput(reason, "ruleset")
    if way not in ways:
        names = listed(_(_WAYS[each]) for each in ways)
        reason = _("In “{name}”, scores rise only by {ways}.", name=rules.name, ways=names)
        raise BadInput(reason, "way")


def skills_are_bonuses(rules: Ruleset) -> bool:
    """What grows is then a small number, which is added to an ability."""
    normal = rules.checks.normal
    names = parse(normal.against).names | parse(normal.add or "0").names
    return bool(rules.generation.skill_score) or "skill" in names


def _usual_start(rules: Ruleset) -> int:
    average = distribution(parse(rules.checks.normal.dice)).mean
    return 0 if skills_are_bonuses(rules) else floor(average)


def forecast(rules: Ruleset, way: Way, score: int | None, steps: int) -> Forecast:
    """Nothing is spent on a score that cannot rise, and neither purse nor downtime runs out."""
    start = _usual_start(rules) if score is None else score
    improvement = rules.improvement_for(way)
    gains = [(max(p.value, 0), p.chance) for p in distribution(parse(improvement.gain)).points()]
    rising = _scores_that_rise(rules, way, start, gains[-1][0] * steps)
    _require_affordable(len(rising), len(gains), steps)
    rises = [_rise_price(rules, way, each) for each in rising]
    top = min(rising[-1] + gains[-1][0], improvement.cap) if rising else start
    history, scores = _roll_on(range(start, top + 1), rises, gains, steps)
    units = {"ticks": _("adventures"), "experience": rules.xp_name, "training": rules.currency}
    return Forecast(way, units[way], history, scores, rises)


def _roll_on(
    scores: range, rises: list[RisePrice], gains: list[tuple[int, float]], steps: int
) -> tuple[list[ForecastStep], Distribution]:
    """Carries the chance of each score forward, one improvement roll at a time."""
    prices, rise_chances = [each["price"] for each in rises], [each["chance"] for each in rises]
    chances = [1.0] + [0.0] * (len(scores) - 1)
    history = [_summary(0, scores.start, chances, 0)]
    for step in range(1, steps + 1):
        cost = history[-1]["cost"] + sum(map(mul, chances, prices))
        chances = _after_a_roll(chances, rise_chances, gains)
        history.append(_summary(step, scores.start, chances, cost))
    return history, _as_distribution(scores.start, chances)


def _scores_that_rise(rules: Ruleset, way: Way, start: int, reach: int) -> range:
    """A higher score is never easier to raise, so these run unbroken from the start."""
    within_reach = range(start, start + reach)
    stuck = bisect_left(within_reach, True, key=lambda score: not can_rise(rules, score, way))
    return within_reach[:stuck]


def _require_affordable(scores: int, gains: int, steps: int) -> None:
    # Summing a step up costs about as much as four more gains would.
    if scores * (gains + 4) * steps * _MICROSECONDS_PER_MOVE > MAX_MICROSECONDS:
        raise BadInput(
            _("That forecast would take too long to work out. Try a lower number."), "steps"
        )


def _rise_price(rules: Ruleset, way: Way, score: int) -> RisePrice:
    # A tick takes one adventure.
    flat = {"ticks": 1, "experience": rules.experience.xp_per_advance}
    price = flat[way] if way in flat else quote(rules, score).price
    chance = rise_chance(rules, score, way)
    return RisePrice(
        score=score, price=price, chance=float(chance), expected_cost=float(price / chance)
    )


def _after_a_roll(
    chances: list[float], rises: list[float], gains: list[tuple[int, float]]
) -> list[float]:
    after, top = chances.copy(), len(chances) - 1
    for place, risen in enumerate(map(mul, chances, rises)):
        if risen:
            after[place] -= risen
            for gain, share in gains:
                after[place + gain if place + gain < top else top] += risen * share
    return after


def _summary(step: int, start: int, chances: list[float], cost: float) -> ForecastStep:
    at_most = list(accumulate(chances))
    low, median, high = (start + bisect_left(at_most, share) for share in (0.1, 0.5, 0.9))
    mean = start + sum(map(mul, chances, range(len(chances))))
    return ForecastStep(step=step, mean=mean, low=low, median=median, high=high, cost=cost)


def _as_distribution(start: int, chances: list[float]) -> Distribution:
    """A float is a whole number over a power of two, so these weights lose nothing."""
    ratios = [chance.as_integer_ratio() for chance in chances]
    whole = max(under for _over, under in ratios)
    return Distribution(
        {start + n: over * (whole // under) for n, (over, under) in enumerate(ratios) if over}
    )
