"""Ticks: earned by success, and turned into due improvement rolls when the adventure ends."""

from collections.abc import Collection

from rolls import fields
from rolls.errors import Refused
from rolls.fields import Sheet
from rolls.mechanics.chances import rise_chance
from rolls.outcome import Outcome
from rolls.ruleset import Ruleset, Skill, Target


def why_no_tick(rules: Ruleset, sheet: Sheet, target: Target) -> str | None:
    if not rules.ticks.enabled:
        return "these rules do not use ticks"
    if target.key not in rules.improvable:
        return "only skills are ticked, not abilities"
    if isinstance(target, Skill) and not target.ticks:
        return f"{target.name} is never ticked"
    if sheet[fields.tick(target.key)]:
        return f"{target.name} is already ticked this adventure"
    if not rise_chance(rules, sheet[target.key], "ticks"):
        return f"{target.name} cannot rise above {sheet[target.key]}"
    return None


def earn_tick(rules: Ruleset, outcome: Outcome, barred_because: str | None = None) -> None:
    """Tick the target of a success, or note why not."""
    target = rules.target(outcome.target)
    if reason := barred_because or why_no_tick(rules, outcome.after, target):
        outcome.note = f"No tick: {reason}."
    else:
        outcome.after[fields.tick(target.key)] = 1
        outcome.note = "Ticked: it earns an improvement roll when the adventure ends."


def set_tick(rules: Ruleset, sheet: Sheet, key: str, ticked: bool) -> Outcome:
    target = rules.target(key)
    if ticked and (reason := why_no_tick(rules, sheet, target)):
        raise Refused(f"No tick: {reason}.")
    if not ticked and not sheet[fields.tick(key)]:
        raise Refused(f"{target.name} is not ticked.")
    after = sheet.copy()
    after[fields.tick(key)] = int(ticked)
    verb = "ticked" if ticked else "unticked"
    return Outcome(f"{target.name} was {verb} by hand", after, target=key)


def ticked_keys(rules: Ruleset, sheet: Sheet) -> list[str]:
    """Retired skills too, or a tick would outlast its adventure."""
    return [key for key in rules.every_key if sheet[fields.tick(key)]]


def settle_ticks(rules: Ruleset, sheet: Sheet, struck: Collection[str]) -> Sheet:
    after = sheet.copy()
    for key in ticked_keys(rules, sheet):
        after[fields.tick(key)] = 0
        if key not in struck:
            after[fields.due(key)] += 1
    return after
