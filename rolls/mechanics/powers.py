"""Spells, mutations and the like, which a character holds and may pay to use."""

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.effects import LEARNED, Consequences
from rolls.mechanics.values import filled_in
from rolls.notation.bounds import bounds
from rolls.outcome import Outcome
from rolls.phrases import LogMessage, Phrase
from rolls.ruleset import Power, Ruleset

_USED = Phrase("power.used", "Used {name}")
_GIVEN_UP = Phrase("power.lost", "Gave up the power {name}")
_COST = Phrase("power.cost", "The cost of {name}")


def powers_on(rules: Ruleset, sheet: Sheet) -> list[Power]:
    return [each for each in rules.powers if sheet[fields.POWER + each.key]]


def _called(rules: Ruleset, key: str) -> Power:
    if key not in rules.powers_by_key:
        raise BadInput(_("These rules have no power “{key}”.", key=key), "power")
    return rules.powers_by_key[key]


def _require_held(sheet: Sheet, power: Power) -> None:
    if not sheet[fields.POWER + power.key]:
        raise Refused(_("This character does not have {name}.", name=power.name))


def set_power(rules: Ruleset, sheet: Sheet, key: str, on: bool) -> Outcome:
    power = _called(rules, key)
    if not on:
        _require_held(sheet, power)
    elif sheet[fields.POWER + key]:
        raise Refused(_("This character has {name} already.", name=power.name))
    after = Sheet({**sheet, fields.POWER + key: int(on)})
    return Outcome((LEARNED if on else _GIVEN_UP)(name=power.name), after)


def use_power(rules: Ruleset, sheet: Sheet, dice: Dice, key: str) -> Outcome:
    """A rolled cost may turn out to be more than there is, and then takes all of it."""
    _require_held(sheet, power := _called(rules, key))
    outcome = Outcome(_USED(name=power.name), sheet.copy(), note=LogMessage(power.text))
    then = Consequences(rules, outcome, dice)
    if power.paid_in:
        track = rules.tracks_by_key[power.paid_in]
        least = bounds(filled_in(rules, sheet, power.cost).tree, {})[0]
        if least > (spare := max(sheet[track.field] - max(track.least, 0), 0)):
            raise Refused(
                _(
                    "That takes {price}, and there is {spare:,}.",
                    price=track.counted(least),
                    spare=spare,
                )
            )
        then.change(track.field, -max(then.amount(power.cost, _COST(name=power.name)), 0))
    then.apply(power.effects)
    return outcome
