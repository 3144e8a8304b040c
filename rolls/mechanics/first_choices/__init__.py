"""What a player decides between rolling a character and playing it."""

from typing import Literal

from rolls import fields
from rolls.fields import Sheet
from rolls.mechanics.first_choices.arranging import Thrown, arrange, swappable
from rolls.mechanics.first_choices.points import (
    bound_points,
    listed_skills,
    spend_points,
    suggest_points,
)
from rolls.mechanics.first_choices.rows import choose_row, tables_to_choose
from rolls.ruleset import Ruleset

__all__ = [
    "Choice",
    "Thrown",
    "arrange",
    "bound_points",
    "choose_row",
    "listed_skills",
    "next_choice",
    "spend_points",
    "suggest_points",
    "swappable",
    "tables_to_choose",
]

Choice = Literal["arrange", "choose", "points"]


def next_choice(rules: Ruleset, sheet: Sheet) -> Choice | None:
    if sheet[fields.UNARRANGED]:
        return "arrange"
    if tables_to_choose(rules, sheet):
        return "choose"
    return "points" if sheet[fields.SKILL_POINTS] else None
