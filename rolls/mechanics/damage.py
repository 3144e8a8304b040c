"""A weapon's damage."""

from rolls.dice import Dice
from rolls.outcome import Outcome, throw


def roll_damage(dice: Dice, weapon: str, formula: str, modifier: int = 0) -> Outcome:
    if modifier:
        formula = f"{formula} {'+' if modifier > 0 else '-'} {abs(modifier)}"
    made = throw(formula, dice, f"{weapon} damage")
    summary = f"{weapon} damage: rolled {made['total']:,} on {made['expression']}"
    if made["total"] < 0:
        made["total"] = 0
        summary = f"{weapon} damage: 0, since {made['expression']} cannot deal less"
    return Outcome(summary, rolls=[made])
