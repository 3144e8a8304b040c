"""A whole ruleset, and what can be looked up in it."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rolls import fields
from rolls.errors import BadInput
from rolls.ruleset.parts import (
    Ability,
    Attacks,
    Checks,
    Experience,
    Fate,
    Generation,
    Improvement,
    ModifierStep,
    Name,
    Part,
    Pool,
    Skill,
    Spells,
    Target,
    Ticks,
    Training,
    Way,
)
from rolls.text import one_line


class RulesetSchema(Part):
    """Each part is valid by itself. `Ruleset` also checks that they fit together."""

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

    def improvement_for(self, way: Way) -> Improvement:
        own: Improvement | None = getattr(self, way).improvement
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
        if target := self.targets.get(field):
            return target.name
        if field == fields.GOLD:
            return self.currency[0].upper() + self.currency[1:]
        if field in fields.FIXED_FIELDS:
            return fields.FIXED_FIELDS[field].name
        key = field.split(":", 1)[-1]
        target = self.targets.get(key) or self.skills_by_key.get(key)
        return target.name if target and not field.startswith(fields.BAR) else key
