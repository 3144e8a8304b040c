"""What a player decides between rolling a character and playing it."""

from typing import Literal

from rolls import fields
from rolls.fields import Sheet
from rolls.mechanics.first_choices.arranging import Thrown, arrange, swappable
from rolls.mechanics.first_choices.points import spend_points

__all__ = ["Choice", "Thrown", "arrange", "next_choice", "spend_points", "swappable"]

Choice = Literal["arrange", "points"]


def next_choice(sheet: Sheet) -> Choice | None:
    if sheet[fields.UNARRANGED]:
        return "arrange"
    return "points" if sheet[fields.SKILL_POINTS] else None
