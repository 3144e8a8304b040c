"""The schema of each part of a ruleset."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rolls import fields
from rolls.ruleset.formulas import (
    AbilityFormula,
    AttackDice,
    GainDice,
    PlainDice,
    PlayDice,
    ScoreFormula,
    SkillFormula,
)
from rolls.ruleset.keys import ABILITY_KEY, abbreviated
from rolls.text import one_line

Difficulty = Literal["normal", "hard", "extreme"]
Ties = Literal["fail", "succeed"]
SkillKind = Literal["plain", "attack", "save", "spell"]
Way = Literal["ticks", "experience", "training"]

# What can be switched on or off: each Way, and fate, which has no improvement roll.
SWITCHES = ("ticks", "experience", "training", "fate")

Name = Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(one_line)]
ShortName = Annotated[str, Field(min_length=1, max_length=12), BeforeValidator(one_line)]
ScoreValue = Annotated[int, Field(ge=fields.SCORE_RANGE.lowest, le=fields.SCORE_RANGE.highest)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ability(Part):
    """With `dice`, it is rolled on those instead of the generation method's.

    `short` is a short name of the GM's own, in place of the one that the name gives.
    """

    key: Annotated[str, Field(pattern=f"^{ABILITY_KEY}$")]
    name: Name
    dice: PlainDice | None = None
    short: ShortName | None = Field(None, exclude_if=lambda short: short is None)

    @property
    def short_name(self) -> str:
        return self.short or abbreviated(self.name, self.key)


class Skill(Part):
    """`base` is what `@base` stands for in the formula that rolls skills."""

    key: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,89}$")]
    name: Name
    ability: str
    kind: SkillKind = "plain"
    base: ScoreValue = 0
    aliases: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    ticks: bool = True
    retired: bool = False


Target = Ability | Skill


def kind_of(target: Target) -> SkillKind:
    return target.kind if isinstance(target, Skill) else "plain"


class ModifierStep(Part):
    from_score: ScoreValue
    modifier: ScoreValue


class InOrder(Part):
    method: Literal["in-order"]
    dice: PlainDice


class Arranged(Part):
    """Rolled as in order. The player then swaps scores among abilities that use the same dice."""

    method: Literal["arranged"]
    dice: PlainDice


class Pool(Part):
    """One throw. An ability is `base` plus the number of dice that show one of its faces."""

    method: Literal["pool"]
    count: Annotated[int, Field(ge=1, le=200)]
    sides: Annotated[int, Field(ge=2, le=1000)]
    base: ScoreValue
    faces: tuple[tuple[int, ...], ...]

    @model_validator(mode="after")
    def _faces_are_shared_out(self) -> Self:
        faces = [face for group in self.faces for face in group]
        if len(set(faces)) != len(faces) or not all(1 <= face <= self.sides for face in faces):
            raise Misfit(f"Each face must be from 1 to {self.sides}, and used only once.", "faces")
        if self.base + self.count > fields.SCORE_RANGE.highest:
            raise Misfit(f"A score could pass {fields.SCORE_RANGE.highest}.", "base")
        return self


class Generation(Part):
    abilities: Annotated[InOrder | Arranged | Pool, Field(discriminator="method")]
    skills: SkillFormula = "3d6 + @ability.mod"
    skill_points: Annotated[int, Field(ge=0, le=99_999)] = 0
    skill_cap: ScoreValue = fields.SCORE_RANGE.highest
    hit_points: AbilityFormula
    least_hit_points: Annotated[int, Field(ge=1, le=999)] = 1
    gold: AbilityFormula


class CheckRule(Part):
    dice: PlayDice
    against: ScoreFormula = "@score"


class Checks(Part):
    ties: Ties
    normal: CheckRule
    hard: CheckRule
    extreme: CheckRule


class Attacks(Part):
    dice: AttackDice = "d20"
    ties: Ties = "succeed"
    starting_armor_class: Annotated[int, Field(ge=-99, le=99)] = 10


class Spells(Part):
    failures_per_day: Annotated[int, Field(ge=1, le=99)] = 3


class Improvement(Part):
    dice: PlayDice = "3d6"
    gain: GainDice = "1"
    always_from: Annotated[int, Field(ge=-fields.BILLION, le=fields.BILLION)] | None = None
    cap: ScoreValue = fields.SCORE_RANGE.highest


class Ticks(Part):
    """A way of advancement. Its own `improvement`, if it has one, replaces the shared one whole."""

    enabled: bool = True
    improvement: Improvement | None = None


class Experience(Part):
    enabled: bool = True
    xp_per_advance: Annotated[int, Field(ge=1, le=fields.BILLION)] = 1000
    improvement: Improvement | None = None


class Training(Part):
    enabled: bool = True
    price: ScoreFormula = "100 × @score"
    least_price: Annotated[int, Field(ge=0, le=fields.BILLION)] = 100
    improvement: Improvement | None = None


class Fate(Part):
    enabled: bool = False


class Misfit(ValueError):
    """Pydantic blames a whole model for what its validator raises, so this carries the path."""

    def __init__(self, reason: str, path: str) -> None:
        super().__init__(reason)
        self.path = path
