"""What the rows and levels of a character from elsewhere mean for the numbers that it lacks."""

from collections.abc import Iterable, Iterator

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.effects import Consequences
from rolls.mechanics.levels import levels_of
from rolls.outcome import Outcome
from rolls.ruleset import Ruleset, Table
from rolls.ruleset.effects import read_effect

_OF_NUMBERS = ("raise", "lower", "set", "improve")


def classes_lacking(rules: Ruleset, sheet: Sheet) -> list[Table]:
    """The tables whose rows have the levels, if the sheet neither holds nor awaits one."""
    return [
        table
        for table in rules.tables
        if table.at_creation and any(row.levels for row in table.rows)
        if not (fields.marked(sheet, fields.row(table.key)) or sheet[fields.CHOOSE + table.key])
    ]


def _past(rules: Ruleset, sheet: Sheet) -> list[Iterable[str]]:
    """The effects of its rows, and then those of each level."""
    rows = [line for _table, row in rules.rows_held(sheet) for line in row.effects]
    return [rows, *(x.effects for x in levels_of(rules, sheet)[: sheet[fields.LEVELS_GAINED]])]


def _number_changed(rules: Ruleset, line: str) -> str | None:
    effect = read_effect(line)
    field = rules.changeable(effect.key) or effect.key
    return field.removeprefix(fields.LOST) if effect.verb in _OF_NUMBERS else None


def shaped_by_past(rules: Ruleset, sheet: Sheet) -> set[str | None]:
    """The fields that `relive` would change, were they not given."""
    return {_number_changed(rules, line) for lines in _past(rules, sheet) for line in lines}


def relive(rules: Ruleset, outcome: Outcome, dice: Dice, given: Sheet, *, whole: bool) -> None:
    """What was given stands. Unless `whole`, nothing but the other numbers is touched."""

    def wanted(lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            field = _number_changed(rules, line)
            if field not in given if field else whole:
                yield line

    then, sheet = Consequences(rules, outcome, dice), outcome.after
    for table in classes_lacking(rules, sheet):
        sheet[fields.row(table.key, then.roll_row(table).key)] = 1
    for gained, lines in enumerate(_past(rules, sheet)):
        sheet[fields.LEVELS_GAINED] = gained
        then.apply(wanted(lines))
    del sheet[fields.LEVELS_GAINED]
    for field, value in given.items():
        sheet[field] = value
    for track in rules.tracks:
        if track.max_field:
            sheet[track.field] = min(sheet[track.field], sheet[track.max_field])


def own_number(rules: Ruleset, sheet: Sheet, key: str, score: int, likely: int = 0) -> int:
    """What a skill must hold to show that score, where the rules work one out from the other."""
    lowest, highest = fields.SCORE_RANGE
    tried = sheet.copy()
    for own in (fields.SCORE_RANGE.clamp(likely), *range(highest + 1), *range(-1, lowest - 1, -1)):
        tried[key] = own
        if rules.score(tried, key) == score:
            return own
    raise BadInput(
        _(
            "{name} cannot be {score} with these abilities.",
            name=rules.field_name(key),
            score=score,
        ),
        key,
    )
