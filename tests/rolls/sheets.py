"""Sheets, dice and house rules for testing the rules without a database."""

from rolls.dice import TableDice
from rolls.fields import Sheet
from rolls.ruleset import Ruleset


def sheet_of(rules, marks=None, **values):
    """Every score 10, but for the values given. `marks` takes fields that are not identifiers."""
    base = dict.fromkeys(rules.targets, 10) | {"hp": 10, "max_hp": 10}
    return Sheet(base | values | (marks or {}))


def faces(*shown):
    return TableDice(shown)


def amended(rules, **parts):
    return Ruleset.model_validate(rules.model_dump() | parts)
