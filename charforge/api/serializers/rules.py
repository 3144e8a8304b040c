"""Presets and odds."""

from typing_extensions import TypedDict

from rolls import presets
from rolls.odds import Distribution


class Preset(TypedDict):
    slug: str
    name: str
    summary: str


class Chance(TypedDict):
    value: int
    chance: float


class Odds(TypedDict):
    """Every possible total in ascending order, each with its chance from 0 to 1."""

    mean: float
    outcomes: list[Chance]


def preset_body(slug: str) -> Preset:
    rules = presets.preset(slug)
    return Preset(slug=slug, name=rules.name, summary=rules.summary)


def odds_body(odds: Distribution) -> Odds:
    outcomes = [Chance(value=point.value, chance=point.chance) for point in odds.points()]
    return Odds(mean=float(odds.mean), outcomes=outcomes)
