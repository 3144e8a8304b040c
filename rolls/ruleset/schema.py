"""A whole ruleset, and what can be looked up in it."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rolls import fields
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.phrases import Phrase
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
    Track,
    TrackKey,
    Training,
    Way,
)
from rolls.text import one_line

_MAXIMUM = Phrase("field.maximum", "Maximum {name}")


class RulesetSchema(Part):
    """Each part is valid by itself. `Ruleset` also checks that they fit together."""

    format: Literal[2]
    name: Name
    summary: Annotated[str, Field(max_length=300), BeforeValidator(one_line)] = ""
    abilities: Annotated[tuple[Ability, ...], Field(min_length=2, max_length=12, fail_fast=True)]
    # Retired skills pile up here. Those in use have a lower limit.
    skills: Annotated[tuple[Skill, ...], Field(max_length=1000, fail_fast=True)] = ()
    modifiers: Annotated[tuple[ModifierStep, ...], Field(max_length=200, fail_fast=True)] = ()
    tracks: Annotated[tuple[Track, ...], Field(max_length=20, fail_fast=True)] = ()
    # The tracks that a GM may add to when an adventure ends.
    awards: Annotated[tuple[TrackKey, ...], Field(max_length=20, fail_fast=True)] = ()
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

    @cached_property
    def tracks_by_key(self) -> dict[str, Track]:
        return {track.key: track for track in self.tracks}

    @cached_property
    def track_fields(self) -> dict[str, fields.FieldSpec]:
        """Each track's value, and then its maximum if it has one."""
        specs = {}
        for track in self.tracks:
            bounds = fields.Range(track.least, track.most)
            specs[track.field] = fields.FieldSpec(track.title, bounds)
            if track.max_field:
                bounds = fields.Range(max(track.least, 1), track.most)
                specs[track.max_field] = fields.FieldSpec(_MAXIMUM.wording(name=track.name), bounds)
        return specs

    @cached_property
    def spendable_fields(self) -> tuple[str, ...]:
        return tuple(track.field for track in self.tracks if track.is_spendable)

    @cached_property
    def xp_field(self) -> str:
        return fields.track(self.experience.track)

    @cached_property
    def money_field(self) -> str:
        return fields.track(self.training.paid_in)

    @cached_property
    def time_field(self) -> str:
        return fields.track(self.training.time)

    @property
    def currency(self) -> str:
        """What training is paid in."""
        track = self.tracks_by_key.get(self.training.paid_in)
        return track.name if track else self.training.paid_in

    @property
    def xp_name(self) -> str:
        """What earns advances."""
        track = self.tracks_by_key.get(self.experience.track)
        return track.name if track else self.experience.track

    def is_in_use(self, track: Track) -> bool:
        """One that only serves a way of advancement is out of use while that is off."""
        if track.field == self.xp_field:
            return self.experience.enabled
        return self.training.enabled or track.field != self.time_field

    @property
    def gives_skill_points(self) -> bool:
        return bool(self.generation.skill_points and self.skills_in_use)

    def improvement_for(self, way: Way) -> Improvement:
        own: Improvement | None = getattr(self, way).improvement
        return own or self.improvement

    def target(self, key: str, param: str = "target") -> Target:
        if key not in self.targets and key in self.skills_by_key:
            raise BadInput(
                _("{name} is retired from these rules.", name=self.skills_by_key[key].name), param
            )
        if key not in self.targets:
            raise BadInput(
                _("These rules have no ability or skill called “{key}”.", key=key), param
            )
        return self.targets[key]

    def skills_under(self, ability: str) -> list[Skill]:
        return [skill for skill in self.skills_in_use if skill.ability == ability]

    def modifier(self, score: int) -> int:
        if not self.modifiers:
            return 0
        return self.modifiers[max(bisect_right(self._modifier_scores, score) - 1, 0)].modifier

    def score(self, sheet: fields.Sheet, key: str) -> int:
        """As it stands now: what rolls, odds and display use. Growth works on `sheet[key]`."""
        return sheet[key]

    def field_called(self, name: str) -> str | None:
        """A score or a track by its key, or a maximum as `max_KEY`. A score has first claim."""
        if name in self.targets:
            return name
        meanings = [fields.RELEASED.get(name, name), fields.track(name)]
        if name.startswith("max_"):
            meanings.append(fields.maximum(name.removeprefix("max_")))
        return next((field for field in meanings if field in self.track_fields), None)

    def range_of(self, field: str) -> fields.Range:
        spec = self.track_fields.get(field)
        return spec.range if spec else fields.range_of(field)

    def formula_values(self, sheet: fields.Sheet) -> dict[str, int]:
        scores = {ability.key: sheet[ability.key] for ability in self.abilities}
        return scores | {f"{key}.mod": self.modifier(score) for key, score in scores.items()}

    def field_name(self, field: str) -> str:
        if target := self.targets.get(field):
            return target.name
        if spec := self.track_fields.get(field) or fields.COUNTERS.get(field):
            return spec.name
        key = field.split(":", 1)[-1]
        target = self.targets.get(key) or self.skills_by_key.get(key)
        return target.name if target and fields.target_of(field) else key
