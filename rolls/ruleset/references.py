"""Every key and name that a part of a ruleset uses must lead to another, never in a circle."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from rolls import fields
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop
from rolls.notation import parse
from rolls.notation.bounds import Bounds, bounds
from rolls.notation.limits import MAX_SIDES
from rolls.notation.tree import DiceTerm
from rolls.odds import distribution
from rolls.ruleset.check_parts import Checks, Judging
from rolls.ruleset.clauses import read_clause
from rolls.ruleset.effects import Effect, read_effect
from rolls.ruleset.formulas import MAX_SHIFT, SHIFTED_SCORE, dice_in
from rolls.ruleset.parts import Misfit
from rolls.ruleset.play_parts import ADVENTURE, DAY, Level
from rolls.ruleset.schema import RulesetSchema

Spans = Mapping[str, Bounds]

# What one action may set off.
MOST_EFFECTS, MOST_EFFECT_DICE, DEEPEST = 300, 50, 12
MOST_BANDED_TOTALS = 1000
# What is added to a check's dice is cut to this, and so is a change as a trigger sees it.
LARGE = fields.Range(-1_000_000, 1_000_000)
CHECK_NAMES: Spans = {
    "score": SHIFTED_SCORE,
    "skill": SHIFTED_SCORE,
    "modifier": (-2 * MAX_SHIFT, MAX_SHIFT),
    **dict.fromkeys(("score.mod", "ability", "ability.mod"), fields.SCORE_RANGE),
}
BAND_NAMES: Spans = {
    **dict.fromkeys(("roll", "total", "needed", "margin"), LARGE),
    **dict.fromkeys(("passed", "doubles"), (0, 1)),
    "score": SHIFTED_SCORE,
}
TRIGGER_NAMES: Spans = dict.fromkeys(("before", "now", "lost", "gained", "overflow"), LARGE)
SKILL_NAMES: Spans = dict.fromkeys(("ability", "ability.mod", "base"), fields.SCORE_RANGE)
_NONE: Spans = {}
_KEYED = ("derived", "conditions", "prompts", "rests", "tables", "items", "powers")


@contextmanager
def _at(path: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise Misfit(error.detail, path) from None


def _require(is_known: object, key: str, path: str, otherwise: str) -> None:
    if not is_known:
        raise Misfit(_(otherwise, key=key), path)


def _unique(keys: Iterable[str], path: str) -> None:
    taken: set[str] = set()
    for index, key in enumerate(keys):
        if key in taken:
            raise Misfit(_("The key “{key}” is already taken.", key=key), f"{path}.{index}.key")
        taken.add(key)


class References:
    def __init__(self, rules: RulesetSchema) -> None:
        self._rules = rules
        self._derived: dict[str, Bounds] = {}
        self._with_dice: set[str] = set()
        # For each thing that can be set off, what it sets off in turn: each list of effects that
        # it may choose from, with where those are written.
        self._leads: dict[str, list[list[tuple[str | None, str]]]] = {}

    def check(self) -> None:
        for part in _KEYED:
            _unique((each.key for each in getattr(self._rules, part)), part)
        self._sheet()
        self._rolls()
        self._play()
        self._tables()
        self._no_loops()

    def formula(
        self, text: str | None, path: str, own: Spans = _NONE, *, dice: bool = True
    ) -> Bounds:
        """The least and the most that it can come to. `own` names go before the sheet's."""
        if text is None:
            return 0, 0
        expression = parse(text)
        spans = {name: own.get(name) or self._span(name) for name in expression.names}
        if unknown := [name for name, span in spans.items() if not span]:
            reason = _(
                "“{formula}” names @{name}, which these rules do not have here.",
                formula=text,
                name=min(unknown),
            )
            raise Misfit(reason, path)
        if not dice and (rolled := self._with_dice & (expression.names - own.keys())):
            raise Misfit(
                _("@{name} can be dice, and this cannot roll any.", name=min(rolled)), path
            )
        with _at(path):
            return bounds(expression.tree, {name: x for name, x in spans.items() if x})

    def _span(self, name: str) -> Bounds | None:
        meaning, key = self._rules.names.get(name, (None, ""))
        if meaning == "derived":
            return self._derived.get(key)
        if meaning == "field" and not key.startswith(fields.CONDITION):
            return self._rules.range_of(key)
        return fields.SCORE_RANGE if meaning else None

    def _clause(self, text: str | None, path: str, own: Spans = _NONE) -> None:
        for formula in read_clause(text).formulas() if text else ():
            self.formula(formula.text, path, own, dice=False)

    def _sheet(self) -> None:
        rules = self._rules
        for index, derived in enumerate(rules.derived):
            span = self.formula(derived.formula, f"derived.{index}.formula", dice=False)
            if steps := [parse(step.value) for step in derived.steps]:
                ends = [end for step in steps for end in bounds(step.tree, {})]
                span = min(ends), max(ends)
            if any(step.has_dice for step in steps):
                self._with_dice.add(derived.key.replace("-", "_"))
            self._derived[derived.key] = span
        for index, skill in enumerate(rules.skills):
            self.formula(skill.start, f"skills.{index}.start", SKILL_NAMES, dice=False)
        for index, track in enumerate(rules.tracks):
            path = f"tracks.{index}"
            self.formula(track.start, f"{path}.start", dice=False)
            self.formula(track.maximum, f"{path}.maximum", dice=False)
            self._earlier_tracks_only(index)
            self._effects(track.when_rolled, f"{path}.when_rolled")
            taken = gettext_noop("A score has the key “{key}” too, so this track cannot be rolled.")
            _require(
                not track.rolled or track.key not in rules.targets, track.key, f"{path}.key", taken
            )
            self._overflow(track.field, track.overflow, f"{path}.overflow")
        for index, ability in enumerate(rules.abilities):
            if ability.overflow and not ability.depletes:
                reason = _("Only an ability that depletes can overflow.")
                raise Misfit(reason, f"abilities.{index}.overflow")
            self._overflow(
                fields.LOST + ability.key, ability.overflow, f"abilities.{index}.overflow"
            )
        for part in ("skill_points", "row_points"):
            self.formula(str(getattr(rules.generation, part)), f"generation.{part}", dice=False)
        for way in ("", "ticks.", "experience.", "training."):
            own = getattr(rules, way[:-1]).improvement if way else rules.improvement
            self.formula(own.bonus if own else None, f"{way}improvement.bonus", dice=False)
        self.formula(rules.slots, "slots", dice=False)

    def _earlier_tracks_only(self, index: int) -> None:
        """A new character's tracks are made in order."""
        track, later = self._rules.tracks[index], self._rules.tracks[index:]
        unmade = {field for each in later for field in (each.field, each.max_field)}
        for part in ("start", "maximum"):
            for name in parse(getattr(track, part) or "0").names:
                if self._rules.names[name][1] in unmade and self._rules.names[name][0] == "field":
                    reason = _("@{name} must be of a track that comes earlier.", name=name)
                    raise Misfit(reason, f"tracks.{index}.{part}")

    def _overflow(self, field: str, into: str | None, path: str) -> None:
        if into:
            self._lead(field, [(self._changeable(into, path), path)])

    def _changeable(self, key: str, path: str) -> str:
        field = self._rules.changeable(key)
        _require(field, key, path, gettext_noop("These rules have no score or track “{key}”."))
        return field or ""

    def _rolls(self) -> None:
        rules = self._rules
        self._checks(rules.checks, "checks")
        for index, other in enumerate(rules.other_checks):
            self._checks(other, f"other_checks.{index}")
            self._selectors(other.applies_to, f"other_checks.{index}.applies_to")
        self._judging(rules.attacks, [rules.attacks.dice], "attacks")
        self.formula(rules.attacks.bonus, "attacks.bonus", CHECK_NAMES, dice=False)
        if rules.opposed:
            self.formula(rules.opposed.add, "opposed.add", CHECK_NAMES, dice=False)
        if rules.push:
            self._selectors(rules.push.never, "push.never")
            self._effects(rules.push.effects, "push.effects")
        for index, spend in enumerate(rules.spends):
            self._track(spend.track, f"spends.{index}.track")
            self._selectors(spend.never, f"spends.{index}.never")

    def _checks(self, checks: Checks, path: str) -> None:
        _unique((each.key for each in checks.difficulties), f"{path}.difficulties")
        for index, each in enumerate(checks.difficulties):
            for part in ("add", "against"):
                place = f"{path}.difficulties.{index}.{part}"
                self.formula(getattr(each, part), place, CHECK_NAMES, dice=False)
        self._judging(checks, [each.dice for each in checks.difficulties], path)

    def _judging(self, judging: Judging, dice: list[str], path: str) -> None:
        _unique((band.key for band in judging.bands), f"{path}.bands")
        if judging.judge.by_tens and set(dice) != {"d100"}:
            raise Misfit(_("Extra tens dice need every roll to be a d100."), f"{path}.advantage")
        for each in dice if judging.bands else ():
            odds = distribution(parse(each))
            if max(-odds.lowest, odds.highest, len(odds.totals)) > MOST_BANDED_TOTALS:
                reason = _(
                    "Bands need dice that come to {most:,} at most.", most=MOST_BANDED_TOTALS
                )
                raise Misfit(reason, f"{path}.bands")
        for index, band in enumerate(judging.bands):
            place = f"{path}.bands.{index}"
            names = read_clause(band.when).names if band.when else frozenset()
            with _at(f"{place}.when"):
                for formula in read_clause(band.when).formulas() if band.when else ():
                    formula.require_names(BAND_NAMES)
            self._clause(band.when, f"{place}.when", BAND_NAMES)
            if "doubles" in names and not all(map(_can_double, dice)):
                reason = _("Doubles need a d100, or plain dice of one kind such as 2d6.")
                raise Misfit(reason, f"{place}.when")
            self._effects(band.effects, f"{place}.effects")

    @cached_property
    def _selectable(self) -> set[str]:
        rules = self._rules
        under = {f"{ability.key} skills" for ability in rules.abilities}
        return {"all", "abilities", "skills", "attacks", *under, *rules.every_key, *rules.rollable}

    def _selectors(self, selectors: Iterable[str], path: str) -> None:
        for each in selectors:
            unknown = gettext_noop("“{key}” is nothing that these rules roll.")
            _require(each in self._selectable, each, path, unknown)

    def _track(self, key: str, path: str) -> None:
        lacking = gettext_noop("This needs a track “{key}”, and the rules have none.")
        _require(key in self._rules.tracks_by_key, key, path, lacking)

    def _play(self) -> None:
        rules, endings = self._rules, {DAY, ADVENTURE, *(rest.key for rest in self._rules.rests)}
        for index, condition in enumerate(rules.conditions):
            self._selectors(condition.applies_to, f"conditions.{index}.applies_to")
            for key in condition.ends:
                unknown = gettext_noop("“{key}” is not “day”, “adventure” or a rest.")
                _require(key in endings, key, f"conditions.{index}.ends", unknown)
        watching: dict[str, list[tuple[str | None, str]]] = {}
        for index, trigger in enumerate(rules.triggers):
            path, key = f"triggers.{index}", trigger.watches
            field = key if key == "skills" else self._changeable(key, f"{path}.watches")
            self._clause(trigger.when, f"{path}.when", TRIGGER_NAMES)
            found = self._effects(trigger.effects, f"{path}.effects", TRIGGER_NAMES)
            watching.setdefault(field, []).extend(found)
        for field, leads in watching.items():
            self._lead(field, leads)
        for skill in rules.skills if "skills" in watching else ():
            self._lead(skill.key, [("skills", "triggers")])
        for index, prompt in enumerate(rules.prompts):
            self._selectors([prompt.target], f"prompts.{index}.target")
            unknown = gettext_noop("“{key}” is nothing that these rules roll.")
            is_one = prompt.target in rules.rollable or prompt.target in rules.every_key
            _require(is_one, prompt.target, f"prompts.{index}.target", unknown)
            self._effects(prompt.on_success, f"prompts.{index}.on_success")
            self._effects(prompt.on_failure, f"prompts.{index}.on_failure")
        for index, rest in enumerate(rules.rests):
            self._clause(rest.when, f"rests.{index}.when")
            self._effects(rest.effects, f"rests.{index}.effects")
        if "damage" in rules.model_fields_set and rules.damage.comes_off != "hp":
            self._changeable(rules.damage.comes_off, "damage.comes_off")
        self.formula(rules.damage.armor, "damage.armor", {"worn": LARGE})
        _unique((each.key for each in rules.damage.dice), "damage.dice")
        for index, die in enumerate(rules.damage.dice):
            self.formula(die.dice, f"damage.dice.{index}.dice")
        for index, item in enumerate(rules.items):
            self.formula(item.armor, f"items.{index}.armor")
            self.formula(item.damage, f"items.{index}.damage")
        for index, power in enumerate(rules.powers):
            if power.key in rules.items_by_key:
                raise Misfit(
                    _("The key “{key}” is already taken.", key=power.key), f"powers.{index}.key"
                )
            if power.paid_in:
                self._track(power.paid_in, f"powers.{index}.paid_in")
            self.formula(power.cost, f"powers.{index}.cost")
            self._effects(power.effects, f"powers.{index}.effects")

    def _tables(self) -> None:
        rules = self._rules
        self._levels(rules.levels, "levels")
        for key in rules.generation.names:
            unknown = gettext_noop("These rules have no table “{key}”.")
            _require(key in rules.tables_by_key, key, "generation.names", unknown)
        for index, table in enumerate(rules.tables):
            path = f"tables.{index}"
            _unique((row.key for row in table.rows), f"{path}.rows")
            if not table.dice and table.faces > MAX_SIDES:
                raise Misfit(_("A die has {most:,} faces at most.", most=MAX_SIDES), f"{path}.rows")
            self.formula(table.formula, f"{path}.dice")
            if not parse(table.formula).names:
                self._rows_fit_dice(table.formula, table.faces, f"{path}.dice")
            choices = []
            for number, row in enumerate(table.rows):
                place = f"{path}.rows.{number}"
                choices.append(self._effects(row.effects, f"{place}.effects"))
                self._levels(row.levels, f"{place}.levels")
                for key in row.skills:
                    unknown = gettext_noop("These rules have no skill “{key}”.")
                    _require(key in rules.skills_by_key, key, f"{place}.skills", unknown)
            self._leads[f"table {table.key}"] = choices

    def _rows_fit_dice(self, dice: str, faces: int, path: str) -> None:
        with _at(path):
            totals = len(distribution(parse(dice)).totals)
        if totals != faces:
            reason = _(
                "{dice} has {totals:,} results, and the rows take {faces:,}.",
                dice=dice,
                totals=totals,
                faces=faces,
            )
            raise Misfit(reason, path)

    def _levels(self, levels: tuple[Level, ...], path: str) -> None:
        for index, level in enumerate(levels):
            self._track(self._rules.experience.track, f"{path}.{index}.xp")
            if index and level.xp <= levels[index - 1].xp:
                raise Misfit(_("Each level must take more than the last."), f"{path}.{index}.xp")
            self._effects(level.effects, f"{path}.{index}.effects")

    def _effects(
        self, lines: Iterable[str], path: str, own: Spans = _NONE
    ) -> list[tuple[str | None, str]]:
        """What each sets off, and its place."""
        leads = []
        for index, line in enumerate(lines):
            effect, place = read_effect(line), f"{path}.{index}"
            self.formula(effect.amount, place, own)
            self._clause(effect.when, place, own)
            if dice_in(effect.amount or "0") > MOST_EFFECT_DICE:
                raise Misfit(
                    _("An effect rolls {most} dice at most.", most=MOST_EFFECT_DICE), place
                )
            leads.append((self._aim(effect, place), place))
        if leads:
            self._leads[path] = [leads]
        return leads

    def _aim(self, effect: Effect, path: str) -> str | None:
        rules, (verb, key, *_rest) = self._rules, effect
        if verb in ("raise", "lower", "set") and key not in rules.skills_by_key:
            return self._changeable(key, path)
        kinds: dict[str, tuple[Collection[str], str]] = {
            "start": (
                rules.conditions_by_key,
                _("These rules have no condition “{key}”.", key=key),
            ),
            "ask": (rules.prompts_by_key, _("These rules have no prompt “{key}”.", key=key)),
            "roll": (rules.tables_by_key, _("These rules have no table “{key}”.", key=key)),
            "give": (
                {*rules.items_by_key, *rules.powers_by_key},
                _("These rules have no item or power “{key}”.", key=key),
            ),
        }
        known, lacking = kinds.get(
            "start" if verb == "end" else verb,
            (rules.every_key, _("These rules have no ability or skill called “{key}”.", key=key)),
        )
        if key not in known:
            raise Misfit(lacking, path)
        if verb == "roll":
            return f"table {key}"
        return key if verb in ("raise", "lower", "set", "improve") else None

    def _lead(self, field: str, leads: list[tuple[str | None, str]]) -> None:
        self._leads.setdefault(field, [[]])[0].extend(leads)

    def _no_loops(self) -> None:
        """A prompt waits for a player, so it never makes one."""
        graph = {
            node: {lead: place for choice in choices for lead, place in choice if lead}
            for node, choices in self._leads.items()
        }
        try:
            order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            last, first = error.args[1][:2]
            reason = _("This could set itself off again, for ever.")
            raise Misfit(reason, graph[first][last]) from None
        counts: dict[str | None, int] = {None: 0}
        depths: dict[str | None, int] = {}
        for node in order:
            choices = self._leads.get(node, [[]])
            counts[node] = max(sum(1 + counts[lead] for lead, _place in x) for x in choices)
            depths[node] = 1 + max((depths[lead] for lead in graph.get(node, ())), default=0)
            if counts[node] > MOST_EFFECTS or depths[node] > DEEPEST:
                reason = _(
                    "This could set off too much: the most is {most} effects, {deepest} deep.",
                    most=MOST_EFFECTS,
                    deepest=DEEPEST,
                )
                raise Misfit(reason, next(place for each in choices for _lead, place in each))


def _can_double(dice: str) -> bool:
    term = parse(dice).tree
    if not isinstance(term, DiceTerm) or term.rerolls or term.explodes or term.selection:
        return False
    return term.count > 1 or term.sides == 100
