"""A whole ruleset, and what can be looked up in it."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rolls import fields
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.notation import evaluate, parse
from rolls.phrases import Phrase
from rolls.ruleset.check_parts import Attacks, Checks, Opposed, OtherChecks, Push, Selectors, Spend
from rolls.ruleset.parts import (
    Ability,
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
    Sum,
    Target,
    Ticks,
    Track,
    TrackKey,
    Training,
    Way,
    kind_of,
    usually,
)
from rolls.ruleset.play_parts import (
    Article,
    Condition,
    Damage,
    Derived,
    Levels,
    Power,
    Prompt,
    Rest,
    Row,
    Table,
    Trigger,
)
from rolls.text import one_line

_MAXIMUM = Phrase("field.maximum", "Maximum {name}")
_LOST = Phrase("field.lost", "{name} lost")
_ROW = Phrase("field.row", "{table}: {row}")
_TO_CHOOSE = Phrase("field.to_choose", "To choose: {table}")
_TO_ROLL = Phrase("field.asked", "To roll: {name}")

Rollable = Target | Track
Meaning = Literal["score", "modifier", "field", "derived", "level"]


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
    derived: Annotated[tuple[Derived, ...], Field(max_length=30, fail_fast=True)] = usually(())
    # The first that applies to a target is used.
    other_checks: Annotated[tuple[OtherChecks, ...], Field(max_length=5, fail_fast=True)] = usually(
        ()
    )
    opposed: Opposed | None = usually(None)
    push: Push | None = usually(None)
    spends: Annotated[tuple[Spend, ...], Field(max_length=3, fail_fast=True)] = usually(())
    damage: Damage = usually(Damage())
    conditions: Annotated[tuple[Condition, ...], Field(max_length=40, fail_fast=True)] = usually(())
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=40, fail_fast=True)] = usually(())
    prompts: Annotated[tuple[Prompt, ...], Field(max_length=20, fail_fast=True)] = usually(())
    rests: Annotated[tuple[Rest, ...], Field(max_length=10, fail_fast=True)] = usually(())
    tables: Annotated[tuple[Table, ...], Field(max_length=40, fail_fast=True)] = usually(())
    levels: Levels = usually(())
    items: Annotated[tuple[Article, ...], Field(max_length=300, fail_fast=True)] = usually(())
    powers: Annotated[tuple[Power, ...], Field(max_length=300, fail_fast=True)] = usually(())
    # How many slots a character has for its items.
    slots: Sum | None = usually(None)

    @cached_property
    def conditions_by_key(self) -> dict[str, Condition]:
        return {each.key: each for each in self.conditions}

    @cached_property
    def derived_by_key(self) -> dict[str, Derived]:
        return {each.key: each for each in self.derived}

    @cached_property
    def prompts_by_key(self) -> dict[str, Prompt]:
        return {each.key: each for each in self.prompts}

    @cached_property
    def tables_by_key(self) -> dict[str, Table]:
        return {each.key: each for each in self.tables}

    @cached_property
    def items_by_key(self) -> dict[str, Article]:
        return {each.key: each for each in self.items}

    @cached_property
    def powers_by_key(self) -> dict[str, Power]:
        return {each.key: each for each in self.powers}

    @cached_property
    def has_levels(self) -> bool:
        return bool(self.levels or any(row.levels for each in self.tables for row in each.rows))

    @cached_property
    def rollable(self) -> dict[str, Rollable]:
        """The targets, and then the tracks that can be rolled against."""
        return {**self.targets, **{track.key: track for track in self.tracks if track.rolled}}

    @cached_property
    def overflows(self) -> dict[str, str]:
        """What takes the loss that each field cannot, as `changeable` knows it."""
        holders: tuple[Ability | Track, ...] = (*self.abilities, *self.tracks)
        return {
            x.field if isinstance(x, Track) else fields.LOST + x.key: x.overflow
            for x in holders
            if x.overflow
        }

    @cached_property
    def triggers_of(self) -> dict[str, list[Trigger]]:
        """By the field that they watch, or by "skills"."""
        watching: dict[str, list[Trigger]] = {}
        for each in self.triggers:
            watching.setdefault(self.changeable(each.watches) or each.watches, []).append(each)
        return watching

    def selects(self, selectors: Selectors, key: str) -> bool:
        target = self.rollable[key]
        names = {"all", key}
        if isinstance(target, Skill):
            names |= {"skills", f"{target.ability} skills"}
        if isinstance(target, Ability):
            names.add("abilities")
        if kind_of(target) == "attack":
            names.add("attacks")
        return not names.isdisjoint(selectors)

    def checks_for(self, key: str) -> Checks:
        return next((x for x in self.other_checks if self.selects(x.applies_to, key)), self.checks)

    def rows_held(self, sheet: fields.Sheet) -> list[tuple[Table, Row]]:
        return [
            (table, table.rows_by_key[key])
            for table in self.tables
            if table.is_kept
            for key in fields.marked(sheet, fields.row(table.key))
            if key in table.rows_by_key
        ]

    @cached_property
    def names(self) -> dict[str, tuple[Meaning, str]]:
        """What each of a formula's names means, and the key or field that it is of.

        Where two parts have one key, a score has first claim to it, and then a derived value.
        """
        names: dict[str, tuple[Meaning, str]] = {"level": ("level", "")}
        names |= {x.key: ("field", fields.CONDITION + x.key) for x in self.conditions}
        for track in self.tracks:
            names[track.key] = names[f"{track.key}.now"] = ("field", track.field)
            if track.max_field:
                names[f"{track.key}.max"] = ("field", track.max_field)
        names |= {each.key: ("derived", each.key) for each in self.derived}
        for key in self.every_key:
            names |= {key: ("score", key), f"{key}.mod": ("modifier", key)}
            names.setdefault(f"{key}.max", ("field", key))
        return {name.replace("-", "_"): meaning for name, meaning in names.items()}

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
                bounds = fields.Range(max(track.least, int(track.starts_full)), track.most)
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
            return self.experience.enabled or self.has_levels
        return self.training.enabled or track.field != self.time_field

    @property
    def gives_skill_points(self) -> bool:
        return bool(
            (self.generation.skill_points or self.generation.row_points) and self.skills_in_use
        )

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
        target = self.rollable.get(key)
        if isinstance(target, Track):
            return fields.SCORE_RANGE.clamp(sheet[target.field])
        if isinstance(target, Skill) and (formula := self.generation.skill_score):
            ability = self.score(sheet, target.ability)
            values = {"own": sheet[key], "ability": ability, "ability.mod": self.modifier(ability)}
            return fields.SCORE_RANGE.clamp(evaluate(parse(formula), values))
        if isinstance(target, Ability) and target.depletes:
            return max(sheet[key] - sheet[fields.LOST + key], min(sheet[key], 0))
        return sheet[key]

    def target_on(self, sheet: fields.Sheet, key: str, param: str = "target") -> Target:
        """As `target`, but refuses a personal skill that the sheet lacks."""
        target = self.target(key, param)
        if not self.is_on(sheet, key):
            raise BadInput(_("This character does not have {name}.", name=target.name), param)
        return target

    def is_on(self, sheet: fields.Sheet, key: str) -> bool:
        return key in sheet or not (key in self.skills_by_key and self.skills_by_key[key].personal)

    def changeable(self, name: str) -> str | None:
        """As `field_called`, but an ability that depletes is its loss, and `max_KEY` its score."""
        ability = self.targets.get(name.removeprefix("max_"))
        if isinstance(ability, Ability) and ability.depletes:
            return fields.LOST + name if name == ability.key else ability.key
        return self.field_called(name)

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

    def field_name(self, field: str) -> str:
        if target := self.targets.get(field):
            return target.name
        if spec := self.track_fields.get(field) or fields.COUNTERS.get(field):
            return spec.name
        if field in fields.COUNTS:
            return fields.COUNTS[field]()
        prefix, colon, key = field.partition(":")
        if not colon:
            known = self.skills_by_key.get(field)
            return (
                known.name
                if known
                else self.tracks_by_key[field].title
                if field in self.tracks_by_key
                else field
            )
        return self._mark_name(prefix + colon, key)

    def _mark_name(self, prefix: str, key: str) -> str:
        if prefix in (fields.TICK, fields.DUE):
            return self.field_name(key)
        if prefix == fields.LOST:
            return _LOST(name=self.field_name(key))
        if prefix == fields.CHOOSE and key in self.tables_by_key:
            return _TO_CHOOSE(table=self.tables_by_key[key].name)
        if prefix == fields.ASKED and key in self.prompts_by_key:
            return _TO_ROLL(name=self.prompts_by_key[key].name)
        table_key, _colon, row_key = key.partition(":")
        table = self.tables_by_key.get(table_key)
        if prefix == fields.ROW and table and row_key in table.rows_by_key:
            return _ROW(table=table.name, row=table.rows_by_key[row_key].name)
        if prefix == fields.CONDITION and key in self.conditions_by_key:
            return self.conditions_by_key[key].name
        if prefix == fields.POWER and key in self.powers_by_key:
            return self.powers_by_key[key].name
        return key
