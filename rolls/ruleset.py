"""The ruleset schema. Every number, die, name and tie rule of a game is data of this shape."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rolls import fields
from rolls.errors import BadInput
from rolls.formulas import (
    AbilityFormula,
    AttackDice,
    GainDice,
    PlainDice,
    PlayDice,
    ScoreFormula,
    SkillFormula,
)
from rolls.soundness import Misfit, require_sound
from rolls.text import one_line

Difficulty = Literal["normal", "hard", "extreme"]
Ties = Literal["fail", "succeed"]
SkillKind = Literal["plain", "attack", "save", "spell"]
Way = Literal["ticks", "experience", "training"]

# The parts of a ruleset that can be switched on or off.
WAYS = ("ticks", "experience", "training", "fate")

Name = Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(one_line)]
Score = Annotated[int, Field(ge=fields.SCORE_RANGE.lowest, le=fields.SCORE_RANGE.highest)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ability(Part):
    """With `dice`, it is rolled on those instead of the generation method's."""

    key: Annotated[str, Field(pattern=r"^[a-z][a-z0-9]{0,11}$")]
    name: Name
    dice: PlainDice | None = None


class Skill(Part):
    """`base` is what `@base` stands for in the formula that rolls skills."""

    key: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,89}$")]
    name: Name
    ability: str
    kind: SkillKind = "plain"
    base: Score = 0
    aliases: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    ticks: bool = True
    retired: bool = False


Target = Ability | Skill


class ModifierStep(Part):
    from_score: Score
    modifier: Score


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
    base: Score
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
    skill_cap: Score = fields.SCORE_RANGE.highest
    hit_points: AbilityFormula
    least_hit_points: Annotated[int, Field(ge=1, le=999)] = 1
    gold: AbilityFormula


class Check(Part):
    dice: PlayDice
    against: ScoreFormula = "@score"


class Checks(Part):
    ties: Ties
    normal: Check
    hard: Check
    extreme: Check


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
    cap: Score = fields.SCORE_RANGE.highest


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


class Ruleset(Part):
    format: Literal[1] = 1
    name: Name
    summary: Annotated[str, Field(max_length=300), BeforeValidator(one_line)] = ""
    currency: Name = "gold"
    abilities: Annotated[tuple[Ability, ...], Field(min_length=2, max_length=12)]
    # Retired skills pile up here. Those in use have a lower limit.
    skills: Annotated[tuple[Skill, ...], Field(max_length=1000)] = ()
    modifiers: Annotated[tuple[ModifierStep, ...], Field(max_length=200)] = ()
    generation: Generation
    checks: Checks
    attacks: Attacks = Attacks()
    spells: Spells = Spells()
    improvement: Improvement = Improvement()
    ticks: Ticks = Ticks()
    experience: Experience = Experience()
    training: Training = Training()
    fate: Fate = Fate()

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        require_sound(self)
        return self

    @cached_property
    def _modifier_scores(self) -> list[int]:
        return [step.from_score for step in self.modifiers]

    @cached_property
    def skills_in_use(self) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if not skill.retired)

    @cached_property
    def skills_by_key(self) -> dict[str, Skill]:
        """Retired ones too."""
        return {skill.key: skill for skill in self.skills}

    @cached_property
    def targets(self) -> dict[str, Target]:
        """Abilities, then the skills in use, by key."""
        in_order: tuple[Target, ...] = (*self.abilities, *self.skills_in_use)
        return {target.key: target for target in in_order}

    @cached_property
    def every_key(self) -> tuple[str, ...]:
        """The targets' keys, then those of retired skills."""
        return (*self.targets, *(skill.key for skill in self.skills if skill.retired))

    @cached_property
    def improvable(self) -> dict[str, Target]:
        """What gets ticked, improved and trained: skills, or abilities where there are none."""
        return {target.key: target for target in self.skills_in_use or self.abilities}

    @cached_property
    def ability_dice(self) -> dict[str, str]:
        """What each ability is rolled on, by key. Empty for a pool."""
        method = self.generation.abilities
        if isinstance(method, Pool):
            return {}
        return {ability.key: ability.dice or method.dice for ability in self.abilities}

    @property
    def gives_skill_points(self) -> bool:
        return bool(self.generation.skill_points and self.skills_in_use)

    def improvement_for(self, way: Way | None) -> Improvement:
        own: Improvement | None = getattr(self, way).improvement if way else None
        return own or self.improvement

    def target(self, key: str, field: str = "target") -> Target:
        if key not in self.targets and key in self.skills_by_key:
            raise BadInput(f"{self.skills_by_key[key].name} is retired from these rules.", field)
        if key not in self.targets:
            raise BadInput(f"These rules have no ability or skill called “{key}”.", field)
        return self.targets[key]

    def skills_under(self, ability: str) -> list[Skill]:
        return [skill for skill in self.skills_in_use if skill.ability == ability]

    def modifier(self, score: int) -> int:
        if not self.modifiers:
            return 0
        return self.modifiers[max(bisect_right(self._modifier_scores, score) - 1, 0)].modifier

    def formula_values(self, sheet: fields.Sheet) -> dict[str, int]:
        scores = {ability.key: sheet[ability.key] for ability in self.abilities}
        return scores | {f"{key}.mod": self.modifier(score) for key, score in scores.items()}

    def field_name(self, field: str) -> str:
        if field == fields.GOLD:
            return self.currency[0].upper() + self.currency[1:]
        if field in fields.TALLIES:
            return fields.TALLIES[field].name
        key = field.split(":", 1)[-1]
        target = self.targets.get(key) or self.skills_by_key.get(key)
        return target.name if target and not field.startswith(fields.BAR) else key


def kind_of(target: Target) -> SkillKind:
    return target.kind if isinstance(target, Skill) else "plain"
