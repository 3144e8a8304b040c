"""Reading a list that is laid out in columns."""

import re
from collections import Counter
from collections.abc import Iterator

from charforge.importexport.skill_list.abilities import Abilities
from charforge.importexport.skill_list.rows import Listed, Reading, TableRow, fault
from charforge.importexport.words import folded, quoted
from rolls.i18n import _, gettext_noop

# Each role's headings, the likeliest first: beside "Skill", a column called "Name" is an extra.
_SKILL_HEADINGS = ("skill", "skillname", "nameofskill", "proficiency", "name")
_ABILITY_HEADINGS = ("ability", "abilitie", "attribute", "stat", "characteristic", "attr", "abil")
_QUALIFIERS = "^(?:key|base|governing|linked|related|parent|main|primary)|(?:name|score|key|used)$"
# Translators: the headings “Skill” and “Ability” are read only in English.
_UNCLEAR = gettext_noop(
    "it is unclear which column holds the skills. Head the columns “Skill” and “Ability”."
)
_ROWS_TO_JUDGE_BY = 100


def table_rows(rows: list[TableRow], abilities: Abilities) -> int:
    """How many of the first rows read as a table's."""
    return sum(
        _header(row) is not None or any(map(abilities.matching, row.filled))
        for row in rows[:_ROWS_TO_JUDGE_BY]
        if len(row.filled) > 1
    )


def read_table(rows: list[TableRow], abilities: Abilities) -> Reading:
    for index, row in enumerate(rows):
        titles, below = rows[:index], rows[index + 1 :]
        if columns := _header(row):
            return Reading(_in_columns(below, *columns, abilities), titles)
        if len(row.filled) > 1 and all(map(abilities.named, row.filled)):
            return Reading(list(_under_headings(row, below, abilities)), titles)
        if len(row.filled) > 1 and any(map(abilities.named, row.filled)):
            break
    return _without_header(rows, abilities)


def _header(row: TableRow) -> tuple[int, int] | None:
    """The columns of the skill and of the ability, if this row names both."""
    words = _words(row)
    skill = _headed(words, _SKILL_HEADINGS)
    ability = _headed(words, _ABILITY_HEADINGS) or _headed(
        [re.sub(_QUALIFIERS, "", word) for word in words], _ABILITY_HEADINGS
    )
    if not skill or not ability:
        return None
    for first, *others in (skill, ability):
        if others:
            cause = _("two columns are headed {text}. Keep one.", text=quoted(row.cells[first]))
            raise fault(row.number, cause)
    return skill[0], ability[0]


def _words(row: TableRow) -> list[str]:
    bare = (re.sub(r"\(.*\)|[\W_]", "", folded(cell[:80])) for cell in row.cells)
    return [word.removesuffix("s") for word in bare]


def _headed(words: list[str], headings: tuple[str, ...]) -> list[int]:
    best = next((heading for heading in headings if heading in words), None)
    return [column for column, word in enumerate(words) if word == best]


def _in_columns(
    rows: list[TableRow], skill: int, ability: int, abilities: Abilities
) -> list[Listed]:
    listed = []
    for row in rows:
        name, word = row.cell(skill), row.cell(ability)
        if not (name or word) or _header(row) == (skill, ability):
            continue
        if not name:
            raise fault(row.number, _("{text} has no skill beside it.", text=quoted(word)))
        if not word:
            raise fault(row.number, _("{text} has no ability beside it.", text=quoted(name)))
        listed.append(Listed(row.number, name, abilities.one(word, row.number)))
    return listed


def _under_headings(
    header: TableRow, rows: list[TableRow], abilities: Abilities
) -> Iterator[Listed]:
    """A column for each ability."""
    for row in rows:
        for column, name in enumerate(row.cells):
            if name and not header.cell(column):
                raise fault(row.number, _("{text} has no ability above it.", text=quoted(name)))
            if name:
                yield Listed(row.number, name, abilities.one(header.cell(column), header.number))


def _without_header(rows: list[TableRow], abilities: Abilities) -> Reading:
    """The abilities show their own column. A heading may still say which holds the skills."""
    start = _after_titles(rows)
    titles, rows = rows[:start], rows[start:]
    cells = [(column, cell) for row in rows for column, cell in enumerate(row.cells) if cell]
    named = Counter(column for column, cell in cells if abilities.matching(cell))
    ability = max(named, key=named.__getitem__, default=1)
    headed = set(_headed(_words(rows[0]), _SKILL_HEADINGS))
    worded = {column for column, cell in cells if any(map(str.isalpha, cell))}
    if len(skills := (headed or worded) - {ability}) != 1:
        raise fault(rows[0].number, _(_UNCLEAR))
    return Reading(_in_columns(rows[bool(headed) :], skills.pop(), ability, abilities), titles)


def _after_titles(rows: list[TableRow]) -> int:
    """With no header, only a blank row tells a title from a skill that lacks its ability."""
    start = next(index for index, row in enumerate(rows) if len(row.filled) > 1)
    is_apart = rows[start].number - rows[start - 1].number > 1
    return start if is_apart or _headed(_words(rows[start]), _SKILL_HEADINGS) else 0
