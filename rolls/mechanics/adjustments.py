"""Changes that take no dice: adjustments by hand, an adventure's rewards, and reversals."""

from collections.abc import Collection, Iterable, Mapping

from rolls import fields
from rolls.errors import BadInput, Refused
from rolls.fields import FieldChange, Sheet
from rolls.mechanics.advancement import advances_for_xp, advances_reached
from rolls.mechanics.ticks import settle_ticks, ticked_keys
from rolls.messages import counted
from rolls.outcome import Outcome
from rolls.ruleset import Ruleset

# Later changes to these commute with an earlier one, so it can be reversed underneath them.
_RUNNING_TOTALS = (fields.AMOUNTS.keys() - {fields.ARMOR_CLASS}) | {
    fields.ADVANCES_EARNED,
    fields.ADVANCES_SPENT,
}


def adjust(rules: Ruleset, sheet: Sheet, field: str, by: int) -> Outcome:
    if field not in fields.AMOUNTS and field not in rules.targets:
        choices = ", ".join(fields.AMOUNTS)
        raise BadInput(f"“{field}” is not {choices} or the key of a score.", "field")
    name = rules.field_name(field)
    if not by:
        raise BadInput(f"That would leave {name} at {sheet[field]:,}, as it is now.", "by")
    after = sheet.copy()
    after[field] += by
    _settle(rules, sheet, after)
    if after[field] == sheet[field]:
        raise Refused("Hit points are already at their maximum.")
    verb = "rose" if by > 0 else "fell"
    summary = f"{name} {verb} from {sheet[field]:,} to {after[field]:,}"
    if fields.is_score(field):
        summary = f"{name} was set by hand from {sheet[field]} to {after[field]}"
    return Outcome(summary, after, target=field, note=_advances_note(rules, sheet, after))


def close_adventure(
    rules: Ruleset, sheet: Sheet, struck: Collection[str], rewards: Mapping[str, int]
) -> Outcome:
    after = settle_ticks(rules, sheet, struck)
    after[fields.FATE_SPENT] = 0
    after.update(rewards)
    _settle(rules, sheet, after)

    ticked = ticked_keys(rules, sheet)
    kept = [rules.field_name(key) for key in ticked if key not in struck]
    lost = [rules.field_name(key) for key in ticked if key in struck]
    earned = describe_rewards(rules, rewards)
    if kept:
        earned.append(f"{counted(len(kept), 'improvement roll')} ({', '.join(kept)})")
    summary = f"Earned {', '.join(earned)}" if earned else "Saw the adventure out"
    if lost:
        summary += f". The GM struck {', '.join(lost)}"
    return Outcome(summary, after, note=_advances_note(rules, sheet, after))


def describe_rewards(rules: Ruleset, rewards: Mapping[str, int]) -> list[str]:
    xp, gold, weeks = (rewards.get(field, 0) for field in (fields.XP, fields.GOLD, fields.WEEKS))
    phrases = [
        (xp, f"{xp:,} XP"),
        (gold, f"{gold:,} {rules.currency}"),
        (weeks, f"{counted(weeks, 'week')} of downtime"),
    ]
    return [phrase for amount, phrase in phrases if amount]


def is_running_total(field: str) -> bool:
    return field in _RUNNING_TOTALS or field.startswith(fields.DUE)


def reverse(rules: Ruleset, sheet: Sheet, changes: Iterable[FieldChange]) -> Sheet:
    """Give back what the changes spent and take back what they gave."""
    after = sheet.copy()
    for change in changes:
        after[change.field] += change.before - change.after
        if change.field.startswith(fields.DUE) and after[change.field] < 0:
            name = rules.field_name(change.field)
            raise Refused(f"The improvement roll for {name} has been made. Undo that first.")
    # Cutting the excess off would let a later undo of the healing take it a second time.
    if after[fields.HP] > after[fields.MAX_HP] > 0:
        raise Refused("That would put hit points over their maximum. Undo the later change first.")
    _settle(rules, sheet, after)
    paid_for = min(advances_for_xp(rules, sheet), after[fields.ADVANCES_SPENT])
    if advances_for_xp(rules, after) < paid_for:
        raise Refused("The advance that it earned has been spent. Undo that first.")
    return after


def _settle(rules: Ruleset, before: Sheet, after: Sheet) -> None:
    """Apply what follows from a change, and refuse any number that left its range."""
    after[fields.HP] = min(after[fields.HP], max(after[fields.MAX_HP], 1))
    if any(after[field] != before[field] for field in (fields.XP, fields.ADVANCES_SPENT)):
        after[fields.ADVANCES_EARNED] = advances_reached(rules, after)
    for field, was, now in fields.changes_between(before, after):
        lowest, highest = fields.range_of(field)
        name = rules.field_name(field)
        if now < lowest:
            raise Refused(
                f"{name} cannot go below {lowest:,}: that takes {was - now:,} from {was:,}."
            )
        if now > highest:
            raise Refused(f"{name} cannot go above {highest:,}.")


def _advances_note(rules: Ruleset, before: Sheet, after: Sheet) -> str:
    earned = advances_reached(rules, after) - advances_reached(rules, before)
    if earned < 0:
        return f"That takes back {counted(-earned, 'unspent advance')}."
    return f"That earns {counted(earned, 'advance')}." if earned else ""
