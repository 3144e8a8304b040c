"""The odds lab's answers. Every chance and share is from 0 to 1."""

from typing_extensions import TypedDict

from rolls.lab.check_dice import Curve
from rolls.lab.comparison import Combination, Comparison
from rolls.lab.forecasts import Forecast, ForecastStep, RisePrice
from rolls.lab.luck import CreationLuck
from rolls.odds import Distribution
from rolls.ruleset import Ties, Way
from rolls.ruleset.preview import ScoreChance


class TotalChances(TypedDict):
    value: int
    chance: float
    at_least: float
    at_most: float


class SpreadBody(TypedDict):
    """Every possible value, in ascending order. `deviation` is the standard deviation."""

    mean: float
    deviation: float
    outcomes: list[TotalChances]


class DiceSpread(SpreadBody):
    """`total` holds the chances of the total that was asked about, if one was."""

    expression: str
    total: TotalChances | None


class CheckChances(TypedDict):
    check: str
    chances: list[ScoreChance]


class MethodSpread(SpreadBody):
    scores: str
    name: str


class Inequality(TypedDict):
    """One ability's chance of success, over all the characters that `scores` makes.

    `best`, `worst` and `gap` are expected among four characters. `tenths` holds the share of
    characters whose chance is under 0.1, under 0.2 and so on; certainty counts in the last.
    """

    scores: str
    check: str
    ties: Ties
    mean: float
    deviation: float
    best: float
    worst: float
    gap: float
    tenths: list[float]


class ComparisonBody(TypedDict):
    summary: str
    methods: list[MethodSpread]
    combinations: list[Inequality]


class ForecastBody(TypedDict):
    summary: str
    way: Way
    unit: str
    steps: list[ForecastStep]
    scores: SpreadBody
    rises: list[RisePrice]


class LuckBody(TypedDict):
    """Null when there is nothing to rank, as for a character that was typed in."""

    luck: CreationLuck | None


def spread(odds: Distribution) -> SpreadBody:
    outcomes = [
        TotalChances(value=value, chance=chance, at_least=at_least, at_most=at_most)
        for value, chance, at_least, at_most in odds.points()
    ]
    return SpreadBody(mean=float(odds.mean), deviation=odds.deviation, outcomes=outcomes)


def dice_spread(expression: str, odds: Distribution, total: int | None) -> DiceSpread:
    asked = None if total is None else _total_chances(odds, total)
    return {"expression": expression, "total": asked, **spread(odds)}


def _total_chances(odds: Distribution, total: int) -> TotalChances:
    return TotalChances(
        value=total,
        chance=float(odds.between(total, total)),
        at_least=float(odds.at_least(total)),
        at_most=float(odds.at_most(total)),
    )


def check_chances(scores: range, curve: Curve) -> CheckChances:
    pairs = zip(scores, curve.chances, strict=True)
    chances = [ScoreChance(score=score, chance=float(chance)) for score, chance in pairs]
    return CheckChances(check=curve.dice, chances=chances)


def comparison_body(comparison: Comparison) -> ComparisonBody:
    return ComparisonBody(
        summary=comparison.meaning,
        methods=[
            {"scores": method.slug, "name": method.name, **spread(method.scores)}
            for method in comparison.methods
        ],
        combinations=[_inequality(each) for each in comparison.combinations],
    )


def _inequality(combination: Combination) -> Inequality:
    return Inequality(
        scores=combination.method.slug,
        check=combination.check.dice.text,
        ties=combination.check.ties,
        mean=combination.mean,
        deviation=combination.deviation,
        best=combination.best,
        worst=combination.worst,
        gap=combination.gap,
        tenths=combination.tenths,
    )


def forecast_body(forecast: Forecast) -> ForecastBody:
    return ForecastBody(
        summary=forecast.meaning,
        way=forecast.way,
        unit=forecast.unit,
        steps=forecast.steps,
        scores=spread(forecast.scores),
        rises=forecast.rises,
    )
