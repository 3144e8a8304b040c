"""A character's sheet."""

from functools import cache, partial
from typing import Any

from charforge.characters import inputs
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.pending import just_failed
from charforge.characters.queries.sheets import gear_of, vitals
from charforge.characters.services import (
    by_hand,
    calls,
    gear,
    growth,
    identity,
    play,
    second_chances,
)
from charforge.web.actions import (
    CHARACTER,
    ITEM,
    SEAT,
    action,
)
from charforge.web.browser import SECRET
from charforge.web.odds import SheetOdds
from charforge.web.views.seated import DICE_ACTIONS, ENTRY_ACTIONS, CharacterPage
from rolls.i18n import gettext_noop
from rolls.mechanics import advancement
from rolls.mechanics.first_choices import next_choice

ADJUST = action(by_hand.adjust, SEAT, CHARACTER, inputs.AdjustInput)
IMPROVE = action(growth.improve, SEAT, CHARACTER, inputs.ImproveInput)
TICK = action(by_hand.tick, SEAT, CHARACTER, inputs.TickInput)


class SheetPage(CharacterPage):
    template = "character/sheet.html"
    feed_length = 5
    actions = {
        **ENTRY_ACTIONS,
        **DICE_ACTIONS,
        "check": action(play.check, SEAT, CHARACTER, inputs.CheckInput),
        "attack": action(play.attack, SEAT, CHARACTER, inputs.AttackInput),
        "cast": action(play.cast, SEAT, CHARACTER, inputs.CastInput),
        "fate": action(second_chances.spend_fate, SEAT, CHARACTER, inputs.SecondChanceInput),
        "answer": action(calls.answer_call, SEAT, CHARACTER, inputs.AnswerCallInput),
        "free-roll": action(play.free_roll, SEAT, inputs.FreeRollInput),
        "add-item": action(gear.add_item, SEAT, CHARACTER, inputs.AddItemInput),
        "change-item": action(gear.change_item, SEAT, CHARACTER, ITEM, inputs.ChangeItemInput),
        "damage": action(gear.roll_damage, SEAT, CHARACTER, ITEM, inputs.DamageInput),
        "adjust": ADJUST,
        "edit": action(
            identity.edit_text, SEAT, CHARACTER, inputs.EditTextInput, notice=gettext_noop("Saved.")
        ),
        "improve": IMPROVE,
        "tick": TICK,
    }

    def context(self) -> dict[str, Any]:
        context, character = super().context(), self.character
        rules, may_roll, sheet = context["rules"], context["may_roll"], load_sheet(character)
        shown = vitals(rules, sheet)
        call = character.call if may_roll else None
        # An answer to the party check is open to all, so a secret roll must not turn into one.
        row_call = None if SECRET in (self.modes or ()) else call
        may_spend_fate = may_roll and shown["fate"]
        # What is a function here is called only by a fragment that has changed.
        return context | {
            "vitals": shown,
            "choice": next_choice(rules, sheet),
            "luck": partial(luck_of, character),
            "due": partial(advancement.rolls_due, rules, sheet),
            "gear": lambda: gear_of([character])[character.pk],
            "call": call,
            "odds": SheetOdds(rules, sheet, self.browser.showing.get("odds", ""), row_call),
            "failed": cache(lambda: may_spend_fate and just_failed(self.seat, character)),
        }
