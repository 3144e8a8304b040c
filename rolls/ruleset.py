"""The ruleset schema. Every number, die, name and tie rule of a game is data of this shape."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from rolls import fields
from rolls.errors import BadInput
from rolls.notation import NotationError, parse

Difficulty = Literal["normal", "hard", "extreme"]
Ties = Literal["fail", "succeed"]
SkillKind = Literal["plain", "attack", "save", "spell"]

# The parts of a ruleset that can be switched on or off.
WAYS = ("ticks", "experience", "training", "fate")


def _formula(*names: str, dice: bool = True, any_name: bool = False) -> AfterValidator:
    def validate(text: str) -> str:
        try:
            expression = parse(text)
            if not any_name:
                expression.require_names(names)
        except NotationError as error:
            raise ValueError(error.detail) from None
        if expression.has_dice and not dice:
            raise ValueError("This formula cannot roll dice.")
        return expression.text

    return AfterValidator(validate)


Name = Annotated[str, Field(min_length=1, max_length=80)]
Score = Annotated[int, Field(ge=fields.SCORE_RANGE.lowest, le=fields.SCORE_RANGE.highest)]
PlainDice = Annotated[str, _formula()]
ScoreFormula = Annotated[str, _formula("score", dice=False)]
SkillFormula = Annotated[str, _formula("ability", "ability.mod")]
AbilityFormula = Annotated[str, _formula(any_name=True)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ability(Part):
    key: Annotated[str, Field(pattern=r"^[a-z][a-z0-9]{0,11}$")]
    name: Name


class Skill(Part):
    key: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,89}$")]
    name: Name
    ability: str
    kind: SkillKind = "plain"
    aliases: tuple[Name, ...] = ()
    ticks: bool = True
    retired: bool = False


Target = Ability | Skill


class ModifierStep(Part):
    from_score: Score
    modifier: Score


class InOrder(Part):
    method: Literal["in-order"]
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
            raise ValueError(f"Each face must be from 1 to {self.sides}, and used only once.")
        return self


class Generation(Part):
    abilities: Annotated[InOrder | Pool, Field(discriminator="method")]
    skills: SkillFormula = "3d6 + @ability.mod"
    hit_points: AbilityFormula
    least_hit_points: Annotated[int, Field(ge=1, le=999)] = 1
    gold: AbilityFormula


class Check(Part):
    dice: PlainDice
    against: ScoreFormula = "@score"


class Checks(Part):
    ties: Ties
    normal: Check
    hard: Check
    extreme: Check


class Attacks(Part):
    dice: PlainDice = "d20"
    ties: Ties = "succeed"
    starting_armor_class: Annotated[int, Field(ge=-99, le=99)] = 10


class Spells(Part):
    failures_per_day: Annotated[int, Field(ge=1, le=99)] = 3


class Improvement(Part):
    dice: PlainDice = "3d6"
    gain: PlainDice = "1"
    always_from: int | None = None
    cap: Score = fields.SCORE_RANGE.highest


class Ticks(Part):
    enabled: bool = True


class Experience(Part):
    enabled: bool = True
    xp_per_advance: Annotated[int, Field(ge=1, le=fields.BILLION)] = 1000


class Training(Part):
    enabled: bool = True
    price: ScoreFormula = "100 × @score"
    least_price: Annotated[int, Field(ge=0, le=fields.BILLION)] = 100


class Fate(Part):
    enabled: bool = False


class Ruleset(Part):
    format: Literal[1] = 1
    name: Name
    summary: Annotated[str, Field(max_length=300)] = ""
    currency: Name = "gold"
    abilities: Annotated[tuple[Ability, ...], Field(min_length=2, max_length=12)]
    skills: Annotated[tuple[Skill, ...], Field(max_length=200)] = ()
    modifiers: tuple[ModifierStep, ...] = ()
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
    def _keys_are_sound(self) -> Self:
        keys = [target.key for target in self.abilities] + [skill.key for skill in self.skills]
        for key, count in Counter([*keys, *fields.TALLIES]).items():
            if count > 1:
                raise ValueError(f"The key “{key}” is already taken.")
        for skill in self.skills:
            if not isinstance(self.targets.get(skill.ability), Ability):
                raise ValueError(f"{skill.name} is under an unknown ability, “{skill.ability}”.")
        return self

    @model_validator(mode="after")
    def _generation_fits_the_abilities(self) -> Self:
        method = self.generation.abilities
        if isinstance(method, Pool) and len(method.faces) != len(self.abilities):
            raise ValueError("The pool needs one group of faces for each ability.")
        names = self.formula_values(Counter())
        for formula in (self.generation.hit_points, self.generation.gold):
            if unknown := parse(formula).names - names.keys():
                raise ValueError(f"“{formula}” names @{min(unknown)}, which is not an ability.")
        return self

    @model_validator(mode="after")
    def _modifiers_ascend(self) -> Self:
        if self._modifier_scores != sorted(set(self._modifier_scores)):
            raise ValueError("The modifier table must go from low scores to high.")
        return self

    @cached_property
    def _modifier_scores(self) -> list[int]:
        return [step.from_score for step in self.modifiers]

    @cached_property
    def skills_in_use(self) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if not skill.retired)

    @cached_property
    def targets(self) -> dict[str, Target]:
        """Abilities, then the skills in use, by key."""
        in_order: tuple[Target, ...] = (*self.abilities, *self.skills_in_use)
        return {target.key: target for target in in_order}

    @cached_property
    def improvable(self) -> dict[str, Target]:
        """What gets ticked, improved and trained: skills, or abilities where there are none."""
        return {target.key: target for target in self.skills_in_use or self.abilities}

    def target(self, key: str, field: str = "target") -> Target:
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
        is_target = key in self.targets and not field.startswith(fields.BAR)
        return self.targets[key].name if is_target else key


def kind_of(target: Target) -> SkillKind:
    return target.kind if isinstance(target, Skill) else "plain"
