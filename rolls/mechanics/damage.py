"""A weapon's damage."""

from rolls.dice import Dice
from rolls.outcome import Outcome, throw
from rolls.phrases import Phrase

_DAMAGE = Phrase("damage", "{weapon} damage")
_DEALT = Phrase("damage.dealt", "{weapon} damage: rolled {total:,} on {dice}")
_NONE = Phrase("damage.none", "{weapon} damage: 0, since {dice} cannot deal less")


def roll_damage(dice: Dice, weapon: str, formula: str, modifier: int = 0) -> Outcome:
    if modifier:
        formula = f"{formula} {'+' if modifier > 0 else '-'} {abs(modifier)}"
    made = throw(formula, dice, _DAMAGE(weapon=weapon))
    summary = _DEALT(weapon=weapon, total=made["total"], dice=made["expression"])
    if made["total"] < 0:
        made["total"] = 0
        summary = _NONE(weapon=weapon, dice=made["expression"])
    return Outcome(summary, rolls=[made])
