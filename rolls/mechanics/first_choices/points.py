"""Spending the skill points that a new character is given."""

from collections.abc import Mapping

from rolls import fields
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.messages import counted
from rolls.outcome import Outcome
from rolls.ruleset import Ruleset, Skill


def spend_points(rules: Ruleset, sheet: Sheet, points: Mapping[str, int], finish: bool) -> Outcome:
    """Finishing gives up whatever points are left."""
    for key in points:
        if not isinstance(rules.target(key, "points"), Skill):
            raise BadInput(f"{rules.field_name(key)} is an ability. Points go on skills.", "points")
    if sheet[fields.UNARRANGED]:
        raise Refused("Arrange the scores first: skills can depend on them.")
    if not sheet[fields.SKILL_POINTS]:
        raise Refused("There are no skill points left to spend.")
    spent = {key: amount for key, amount in points.items() if amount}
    for key, amount in spent.items():
        _require_room(rules, sheet, key, amount)
    total, purse = sum(spent.values()), sheet[fields.SKILL_POINTS]
    if total > purse:
        over = f"That is {counted(total, 'point')}, and {purse:,} can be spent"
        raise BadInput(f"{over}. Take off {total - purse:,}.", "points")
    if not spent and not finish:
        raise BadInput("Put points on a skill, or finish without them.", "points")
    after = sheet.copy()
    after.update(spent)
    after[fields.SKILL_POINTS] = 0 if finish else purse - total
    rises = ", ".join(f"{rules.field_name(key)} {sheet[key]} to {after[key]}" for key in spent)
    summary = f"Spent {counted(total, 'skill point')}: {rises}" if spent else "Spent no more points"
    return Outcome(summary, after, note=_points_note(purse - total, finish))


def _require_room(rules: Ruleset, sheet: Sheet, key: str, amount: int) -> None:
    room = max(rules.generation.skill_cap - sheet[key], 0)
    if amount > room:
        limit = f"Points raise a skill to {rules.generation.skill_cap} at most"
        raise BadInput(f"{limit}, so {rules.field_name(key)} can take {room}.", f"points.{key}")


def _points_note(left: int, finish: bool) -> str:
    if not left:
        return "That was the last of them."
    return f"{counted(left, 'point')} {'given up' if finish else 'left'}."
