"""A weapon's damage, and taking a blow."""

from collections.abc import Sequence

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.effects import Consequences
from rolls.mechanics.values import filled_in
from rolls.messages import listed
from rolls.outcome import Outcome, throw
from rolls.phrases import LogMessage, Phrase
from rolls.ruleset import Ruleset
from rolls.ruleset.formulas import LARGE

_DAMAGE = Phrase("damage", "{weapon} damage")
_DEALT = Phrase("damage.dealt", "{weapon} damage: rolled {total:,} on {dice}")
_NONE = Phrase("damage.none", "{weapon} damage: 0, since {dice} cannot deal less")
_OTHERWISE = Phrase("damage.otherwise", "{weapon} ({how})")
_TOOK = Phrase("damage.took", "Took {amount:,} damage")
_SOAKED = Phrase("damage.soaked", "Took {amount:,} damage: {blow:,}, less {armor:,} for armour")
_ARMOR = Phrase("damage.armor", "Armour")


def roll_damage(
    rules: Ruleset,
    sheet: Sheet,
    dice: Dice,
    weapon: str,
    formula: str,
    modifier: int = 0,
    instead: str | None = None,
) -> Outcome:
    """`instead` is the key of one of the rules' damage dice."""
    if instead:
        choices = {each.key: each for each in rules.damage.dice}
        if instead not in choices:
            reason = _("The damage die must be one of: {choices}.", choices=listed(choices))
            raise BadInput(
                reason if choices else _("These rules have no other damage dice."), "instead"
            )
        weapon, formula = (
            _OTHERWISE(weapon=weapon, how=choices[instead].name),
            choices[instead].dice,
        )
    formula = filled_in(rules, sheet, formula).text
    if modifier:
        formula = f"{formula} {'+' if modifier > 0 else '-'} {abs(modifier)}"
    made = throw(formula, dice, _DAMAGE(weapon=weapon))
    summary = _DEALT(weapon=weapon, total=made["total"], dice=made["expression"])
    if made["total"] < 0:
        made["total"] = 0
        summary = _NONE(weapon=weapon, dice=made["expression"])
    return Outcome(summary, rolls=[made])


def take_damage(
    rules: Ruleset, sheet: Sheet, dice: Dice, blow: int, worn: Sequence[str] | None = None
) -> Outcome:
    """With `worn`, the armour of each thing carried, the blow is before armour."""
    if not (field := rules.changeable(rules.damage.comes_off)):
        raise Refused(_("These rules have nothing that damage comes off."))
    outcome = Outcome(LogMessage(), sheet.copy())
    then, armor = Consequences(rules, outcome, dice), 0
    if worn is not None and rules.damage.armor:
        own = {"worn": LARGE.clamp(sum(max(then.amount(each, _ARMOR()), 0) for each in worn))}
        armor = min(max(then.amount(rules.damage.armor, _ARMOR(), own), 0), blow)
    outcome.target = field.removeprefix(fields.LOST)
    outcome.summary = (
        _SOAKED(amount=blow - armor, blow=blow, armor=armor) if armor else _TOOK(amount=blow)
    )
    then.change(field, armor - blow)
    return outcome
