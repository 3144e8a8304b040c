"""The rows that a new character takes: an occupation, a class, a background."""

from rolls import fields
from rolls.dice import Dice
from rolls.errors import Refused
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.tables import roll_table, table_called
from rolls.outcome import Outcome
from rolls.ruleset import Ruleset, Table


def tables_to_choose(rules: Ruleset, sheet: Sheet) -> list[Table]:
    return [table for table in rules.tables if sheet[fields.CHOOSE + table.key]]


def choose_row(rules: Ruleset, sheet: Sheet, dice: Dice, key: str, row: str | None) -> Outcome:
    """With no row, it is rolled."""
    table = table_called(rules, key)
    if not sheet[fields.CHOOSE + key]:
        raise Refused(_("{table} is settled for this character.", table=table.name))
    if sheet[fields.UNARRANGED]:
        raise Refused(_("Arrange the scores first: the rest can depend on them."))
    if row and table.at_creation == "roll":
        raise Refused(_("{table} is rolled, not chosen.", table=table.name))
    return roll_table(rules, sheet, dice, key, row)
