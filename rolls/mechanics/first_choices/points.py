"""Spending the skill points that a new character is given."""

import random
from collections import Counter
from collections.abc import Mapping
from math import ceil

from rolls import fields, messages
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _, ngettext
from rolls.mechanics.first_choices.rows import tables_to_choose
from rolls.mechanics.values import follow_maxima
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
        if not isinstance(rules.target_on(sheet, key, "points"), Skill):
            raise BadInput(
                _("{name} is an ability. Points go on skills.", name=rules.field_name(key)),
                "points",
            )
    if sheet[fields.UNARRANGED]:
        raise Refused(_("Arrange the scores first: skills can depend on them."))
    if waiting := tables_to_choose(rules, sheet):
        raise Refused(_("{table} comes first: skills can depend on it.", table=waiting[0].name))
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
    listed, bound = listed_skills(rules, sheet), bound_points(rules, sheet)
    on_listed = sum(amount for key, amount in spent.items() if key in listed)
    if total - on_listed > purse - bound:
        reason = _(
            "Only {free:,} of the points can go on any skill. Move {over:,} to: {names}.",
            free=purse - bound,
            over=total - on_listed - purse + bound,
            names=messages.listed(map(rules.field_name, listed)),
        )
        raise BadInput(reason, "points")
    if not spent and not finish:
        raise BadInput(_("Put points on a skill, or finish without them."), "points")
    after = sheet.copy()
    after.update(spent)
    after[fields.SKILL_POINTS] = 0 if finish else purse - total
    after[fields.ROW_POINTS] = 0 if finish else max(bound - on_listed, 0)
    follow_maxima(rules, sheet, after)
    rises = [_RISE(name=rules.field_name(x), before=sheet[x], after=after[x]) for x in spent]
    summary = _SPENT(count=total, rises=rises) if spent else _NO_MORE()
    note = (_GIVEN_UP if finish else _LEFT)(count=purse - total) if purse > total else _LAST()
    return Outcome(summary, after, note=note)


def listed_skills(rules: Ruleset, sheet: Sheet) -> list[str]:
    """Those that the character's rows list, and that take points."""
    keys = {key for _table, row in rules.rows_held(sheet) for key in row.skills}
    return [each.key for each in _taking_points(rules, sheet) if each.key in keys]


def bound_points(rules: Ruleset, sheet: Sheet) -> int:
    """How many of the points that are left must go on listed skills."""
    bound = min(sheet[fields.ROW_POINTS], sheet[fields.SKILL_POINTS])
    return bound if listed_skills(rules, sheet) else 0


def _taking_points(rules: Ruleset, sheet: Sheet) -> list[Skill]:
    return [each for each in rules.skills_in_use if each.takes_points and each.key in sheet]


def suggest_points(rules: Ruleset, sheet: Sheet, generator: random.Random) -> dict[str, int]:
    """A spread that makes the character good at a few things. It leaves what will not fit."""
    points, bound = Counter[str](), bound_points(rules, sheet)
    listed, every = listed_skills(rules, sheet), [x.key for x in _taking_points(rules, sheet)]
    for keys, purse in ((listed, bound), (every, sheet[fields.SKILL_POINTS] - bound)):
        order = generator.sample(keys, len(keys))
        # Three quarters of the way to the cap at first, and less for each later skill.
        for share in (0.75, 1):
            for place, key in enumerate(order):
                room = max(rules.generation.skill_cap - sheet[key] - points[key], 0)
                fair = ceil(min(room * share * 0.9**place, purse / 3)) if share < 1 else room
                points[key] += (amount := min(fair, room, purse))
                purse -= amount
    return dict(+points)


def _require_room(rules: Ruleset, sheet: Sheet, key: str, amount: int) -> None:
    if not rules.skills_by_key[key].takes_points:
        raise BadInput(_("{name} takes no points.", name=rules.field_name(key)), f"points.{key}")
    room = max(rules.generation.skill_cap - sheet[key], 0)
    if amount > room:
        limit = _(
            "Points raise a skill to {cap} at most, so {name} can take {room}.",
            cap=rules.generation.skill_cap,
            name=rules.field_name(key),
            room=room,
        )
        raise BadInput(limit, f"points.{key}")
