"""Conditions that are set by hand, and rests."""

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.effects import Consequences
from rolls.mechanics.values import holds
from rolls.messages import listed
from rolls.outcome import Outcome
from rolls.phrases import LogMessage, Phrase
from rolls.ruleset import Ruleset
from rolls.ruleset.clauses import read_clause
from rolls.text import is_same_name

MOST_CONDITIONS = 40
_RESTED = Phrase("rest", "Rested: {name}")


def conditions_on(sheet: Sheet) -> list[str]:
    """Their keys. That of one which a GM made up is its name."""
    return sorted(fields.marked(sheet, fields.CONDITION))


def condition_called(rules: Ruleset, sheet: Sheet, name: str) -> str:
    """Its key, given that or its name in any letter case."""
    known = {each.key: each.name for each in rules.conditions}
    known = dict(zip(conditions_on(sheet), conditions_on(sheet), strict=True)) | known
    alike = (
        key for key, own in known.items() if is_same_name(own, name) or is_same_name(key, name)
    )
    return name if name in known else next(alike, name)


def set_condition(rules: Ruleset, sheet: Sheet, dice: Dice, key: str, on: bool) -> Outcome:
    outcome = Outcome(LogMessage(), sheet.copy())
    said = Consequences(rules, outcome, dice).set_condition(key, on)
    if said is None:
        name = rules.field_name(fields.CONDITION + key)
        raise Refused(
            _("“{name}” is on already.", name=name)
            if on
            else _("“{name}” is off already.", name=name)
        )
    if on and len(conditions_on(sheet)) >= MOST_CONDITIONS:
        raise Refused(_("A character has {most} conditions at most.", most=MOST_CONDITIONS))
    outcome.summary = said
    if on and key in rules.conditions_by_key:
        outcome.note = LogMessage(rules.conditions_by_key[key].text)
    return outcome


def why_no_rest(rules: Ruleset, sheet: Sheet, when: str | None) -> str | None:
    if when is None or holds(rules, sheet, when):
        return None
    meant = {rules.names[name][1] for name in read_clause(when).names}
    on = [fields.CONDITION + key for key in conditions_on(sheet)]
    if names := [rules.field_name(field) for field in on if field in meant]:
        return _("That rest does no good with: {conditions}.", conditions=listed(names))
    return _("The rules do not allow that rest just now.")


def rest(rules: Ruleset, sheet: Sheet, dice: Dice, key: str) -> Outcome:
    chosen = next((each for each in rules.rests if each.key == key), None)
    if chosen is None:
        raise BadInput(_("These rules have no rest “{key}”.", key=key), "rest")
    if reason := why_no_rest(rules, sheet, chosen.when):
        raise Refused(reason)
    outcome = Outcome(_RESTED(name=chosen.name), sheet.copy())
    then = Consequences(rules, outcome, dice)
    then.apply(chosen.effects)
    then.end_conditions(key)
    return outcome
