"""Dice notation: one parsed tree feeds rolling, odds and display."""

from rolls.notation.errors import NotationError
from rolls.notation.expression import Expression
from rolls.notation.parsing import parse
from rolls.notation.rolling import Die, Rolled, evaluate, roll
from rolls.notation.substitution import substituted

__all__ = [
    "Die",
    "Expression",
    "NotationError",
    "Rolled",
    "evaluate",
    "parse",
    "roll",
    "substituted",
]
