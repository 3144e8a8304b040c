"""The improvement roll, in which every way to a higher score ends."""

from rolls.dice import Dice
from rolls.fields import SCORE_RANGE, Sheet
from rolls.mechanics.chances import lowest_rise, rise_chance
from rolls.mechanics.values import total_of
from rolls.outcome import Roll, throw
from rolls.phrases import Phrase
from rolls.ruleset import Ruleset, Target, Way
from rolls.ruleset.formulas import with_bonus

_GAIN = Phrase("improve.gain", "{name} gain")


def bonus_of(rules: Ruleset, sheet: Sheet, way: Way) -> int:
    formula = rules.improvement_for(way).bonus
    return SCORE_RANGE.clamp(total_of(rules, sheet, formula)) if formula else 0


def may_rise(rules: Ruleset, sheet: Sheet, key: str, way: Way) -> bool:
    return rise_chance(rules, sheet[key], way, bonus_of(rules, sheet, way)) > 0


def improvement_roll(
    rules: Ruleset, sheet: Sheet, dice: Dice, target: Target, way: Way
) -> list[Roll]:
    """Raises the score on the sheet."""
    score, improvement, rolls = sheet[target.key], rules.improvement_for(way), []
    if not improvement.automatic:
        bonus = bonus_of(rules, sheet, way)
        formula = with_bonus(improvement.dice) if bonus else improvement.dice
        rolls.append(made := throw(formula, dice, target.name, target.key, {"bonus": bonus}))
        made["against"] = score
        made["success"] = made["total"] >= lowest_rise(rules, score, way)
        made["chance"] = float(rise_chance(rules, score, way, bonus))
        if not made["success"]:
            return rolls
    gain = throw(improvement.gain, dice, _GAIN(name=target.name), target.key)
    sheet[target.key] = min(score + max(gain["total"], 0), improvement.cap)
    return [*rolls, gain] if gain["dice"] else rolls
