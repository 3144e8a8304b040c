"""Spending the skill points that a new character is given."""

from collections.abc import Mapping

from rolls import fields
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _, ngettext
from rolls.outcome import Outcome
from rolls.phrases import Phrase, PluralPhrase
from rolls.ruleset import Ruleset, Skill

_SPENT = PluralPhrase(
    "points.spent", "Spent {count:,} skill point: {rises}", "Spent {count:,} skill points: {rises}"
)
_RISE = Phrase("points.rise", "{name} {before:d} to {after:d}")
_NO_MORE = Phrase("points.no_more", "Spent no more points")
_LAST = Phrase("points.last", "That was the last of them.")
_LEFT = PluralPhrase("points.left", "{count:,} point left.", "{count:,} points left.")
_GIVEN_UP = PluralPhrase(
    "points.given_up", "{count:,} point given up.", "{count:,} points given up."
)


def spend_points(rules: Ruleset, sheet: Sheet, points: Mapping[str, int], finish: bool) -> Outcome:
    """Finishing gives up whatever points are left."""
    for key in points:
        if not isinstance(rules.target(key, "points"), Skill):
            raise BadInput(
                _("{name} is an ability. Points go on skills.", name=rules.field_name(key)),
                "points",
            )
    if sheet[fields.UNARRANGED]:
        raise Refused(_("Arrange the scores first: skills can depend on them."))
    if not sheet[fields.SKILL_POINTS]:
        raise Refused(_("There are no skill points left to spend."))
    spent = {key: amount for key, amount in points.items() if amount}
    for key, amount in spent.items():
        _require_room(rules, sheet, key, amount)
    total, purse = sum(spent.values()), sheet[fields.SKILL_POINTS]
    if total > purse:
        over = ngettext(
            "That is {count:,} point, and {purse:,} can be spent. Take off {over:,}.",
            "That is {count:,} points, and {purse:,} can be spent. Take off {over:,}.",
            total,
            purse=purse,
            over=total - purse,
        )
        raise BadInput(over, "points")
    if not spent and not finish:
        raise BadInput(_("Put points on a skill, or finish without them."), "points")
    after = sheet.copy()
    after.update(spent)
    after[fields.SKILL_POINTS] = 0 if finish else purse - total
    rises = [_RISE(name=rules.field_name(x), before=sheet[x], after=after[x]) for x in spent]
    summary = _SPENT(count=total, rises=rises) if spent else _NO_MORE()
    note = (_GIVEN_UP if finish else _LEFT)(count=purse - total) if purse > total else _LAST()
    return Outcome(summary, after, note=note)


def _require_room(rules: Ruleset, sheet: Sheet, key: str, amount: int) -> None:
    room = max(rules.generation.skill_cap - sheet[key], 0)
    if amount > room:
        limit = _(
            "Points raise a skill to {cap} at most, so {name} can take {room}.",
            cap=rules.generation.skill_cap,
            name=rules.field_name(key),
            room=room,
        )
        raise BadInput(limit, f"points.{key}")
