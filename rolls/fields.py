"""A sheet is a flat map of field to number, so replay and undo need only one mechanism.

A field is a target's key, one of the names below, or a mark such as `tick:climbing`.
"""

from collections import Counter
from typing import NamedTuple

# A Counter, because a field that was never set reads as 0.
Sheet = Counter[str]

GOLD = "gold"
XP = "xp"
WEEKS = "weeks"
HP = "hp"
MAX_HP = "max_hp"
ARMOR_CLASS = "armor_class"
ADVANCES_EARNED = "advances_earned"
ADVANCES_SPENT = "advances_spent"
FATE_SPENT = "fate_spent"
SPELL_FAILURES = "spell_failures"
UNARRANGED = "to_arrange"
SKILL_POINTS = "skill_points"

TICK = "tick:"
DUE = "due:"
BAR = "bar:"


class Range(NamedTuple):
    lowest: int
    highest: int


class FieldSpec(NamedTuple):
    name: str
    range: Range


BILLION = 1_000_000_000
SCORE_RANGE = Range(-99, 999)
AMOUNTS = {
    GOLD: FieldSpec("Gold", Range(0, BILLION)),
    XP: FieldSpec("XP", Range(0, BILLION)),
    WEEKS: FieldSpec("Weeks of downtime", Range(0, 9_999)),
    HP: FieldSpec("Hit points", Range(-999, 9_999)),
    MAX_HP: FieldSpec("Maximum hit points", Range(1, 9_999)),
    ARMOR_CLASS: FieldSpec("Armour class", Range(-99, 99)),
}
FIXED_FIELDS = AMOUNTS | {
    ADVANCES_EARNED: FieldSpec("Advances earned", Range(0, BILLION)),
    ADVANCES_SPENT: FieldSpec("Advances spent", Range(0, BILLION)),
    FATE_SPENT: FieldSpec("Fate points spent", Range(0, BILLION)),
    SPELL_FAILURES: FieldSpec("Spells failed today", Range(0, BILLION)),
    UNARRANGED: FieldSpec("Scores to arrange", Range(0, 1)),
    SKILL_POINTS: FieldSpec("Skill points", Range(0, BILLION)),
}


class FieldChange(NamedTuple):
    field: str
    before: int
    after: int


def tick(key: str) -> str:
    return TICK + key


def due(key: str) -> str:
    return DUE + key


def bar(spell: str) -> str:
    return BAR + spell.casefold()


def is_score(field: str) -> bool:
    return ":" not in field and field not in FIXED_FIELDS


def target_of(field: str) -> str | None:
    """The target whose score, tick or due rolls this field holds."""
    key = field.removeprefix(TICK).removeprefix(DUE)
    return key if is_score(key) else None


def range_of(field: str) -> Range:
    if field in FIXED_FIELDS:
        return FIXED_FIELDS[field].range
    return SCORE_RANGE if is_score(field) else Range(0, BILLION)


def clamped(field: str, value: int) -> int:
    lowest, highest = range_of(field)
    return min(max(value, lowest), highest)


def barred_spells(sheet: Sheet) -> list[str]:
    return [field.removeprefix(BAR) for field in sheet if field.startswith(BAR) and sheet[field]]


def changes_between(before: Sheet, after: Sheet) -> list[FieldChange]:
    return [
        FieldChange(field, before[field], now)
        for field, now in after.items()
        if now != before[field]
    ]
