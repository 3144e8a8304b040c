"""Rolling on a table in play."""

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.effects import Consequences
from rolls.outcome import Outcome
from rolls.phrases import LogMessage
from rolls.ruleset import Row, Ruleset, Table


def table_called(rules: Ruleset, key: str) -> Table:
    if key not in rules.tables_by_key:
        raise BadInput(_("These rules have no table “{key}”.", key=key), "table")
    return rules.tables_by_key[key]


def row_called(table: Table, key: str) -> Row:
    if key not in table.rows_by_key:
        raise BadInput(_("{table} has no row “{key}”.", table=table.name, key=key), "row")
    return table.rows_by_key[key]


def roll_table(
    rules: Ruleset, sheet: Sheet | None, dice: Dice, key: str, row_key: str | None = None
) -> Outcome:
    """With no sheet, the row is only read out. With `row_key`, it is chosen and not rolled.

    It settles a first choice that is waiting, and takes the place of one that was made.
    """
    table, outcome = table_called(rules, key), Outcome(LogMessage(), Sheet(sheet or {}))
    then = Consequences(rules, outcome, dice)
    row = row_called(table, row_key) if row_key else then.roll_row(table)
    if table.at_creation == "choose":
        for held in fields.marked(outcome.after, fields.row(key)):
            outcome.after[fields.row(key, held)] = 0
    if outcome.after[fields.CHOOSE + key]:
        outcome.after[fields.CHOOSE + key] = 0
    outcome.summary = then.take_row(
        table, row if sheet else row.model_copy(update={"effects": ()}), quietly=True
    )
    if not sheet:
        outcome.after.clear()
    return outcome
