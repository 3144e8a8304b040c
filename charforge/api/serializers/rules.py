"""Presets, rulesets and odds."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from rolls import presets
from rolls.odds import Distribution
from rolls.ruleset.check_parts import Attacks, Checks, Difficulty
from rolls.ruleset.parts import Generation, Track
from rolls.ruleset.schema import RulesetSchema


class Preset(TypedDict):
    slug: str
    name: str
    summary: str


class GenerationBody(Generation):
    hit_points: str | None = None
    least_hit_points: int | None = None
    gold: str | None = None


class AttacksBody(Attacks):
    starting_armor_class: int | None = None


class DifficultyBody(Difficulty):
    key: str = ""


class ChecksBody(Checks):
    """The usual three difficulties are each under its key, and any other set is listed."""

    difficulties: tuple[Difficulty, ...] = ()
    normal_rule: DifficultyBody | None = Field(None, alias="normal")
    hard_rule: DifficultyBody | None = Field(None, alias="hard")
    extreme_rule: DifficultyBody | None = Field(None, alias="extreme")


class TrackBody(Track):
    """In format 1, it leaves out what a setting says."""

    name: str = ""
    start: str = ""


class RulesetBody(RulesetSchema):
    """Format 1, unless the rules lack one of its five tracks.

    Only format 1 has the settings `currency`, `generation.hit_points`,
    `generation.least_hit_points`, `generation.gold` and `attacks.starting_armor_class`.
    """

    format: Literal[1, 2]  # type: ignore[assignment]
    currency_name: str | None = Field(None, alias="currency")
    tracks: tuple[TrackBody, ...]
    generation: GenerationBody
    checks: ChecksBody
    attacks: AttacksBody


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
