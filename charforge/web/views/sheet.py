"""A character's pages: the reveal, the sheet, improvement, and the rest of its affairs."""

from functools import cache, partial
from typing import Any

from charforge.campaigns.queries.seating import rolls_left
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries import log
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.pending import earns_roll_back, just_failed
from charforge.characters.queries.sheets import gear_of, sheets_data, vitals
from charforge.characters.queries.visibility import require_control
from charforge.characters.services import (
    by_hand,
    calls,
    gear,
    growth,
    identity,
    play,
    second_chances,
)
from charforge.core.links import is_local_only, link
from charforge.web.actions import (
    CHARACTER,
    ITEM,
    SEAT,
    action,
)
from charforge.web.browser import SECRET
from charforge.web.namesakes import takers
from charforge.web.odds import SheetOdds
from charforge.web.views.campaign import ROLL_ACTIONS, personal_link
from charforge.web.views.seated import DICE_ACTIONS, ENTRY_ACTIONS, CharacterPage
from rolls.i18n import gettext_noop
from rolls.mechanics import advancement
from rolls.mechanics.first_choices import next_choice
from rolls.ruleset import Ruleset

ADJUST = action(by_hand.adjust, SEAT, CHARACTER, inputs.AdjustInput)
IMPROVE = action(growth.improve, SEAT, CHARACTER, inputs.ImproveInput)
TICK = action(by_hand.tick, SEAT, CHARACTER, inputs.TickInput)


class RevealPage(CharacterPage):
    template = "character/reveal.html"
    actions = {
        **ROLL_ACTIONS,
        "edit": action(
            identity.edit_text, SEAT, CHARACTER, inputs.EditTextInput, then=CharacterPage.next_step
        ),
    }

    def context(self) -> dict[str, Any]:
        context = super().context()
        is_owner = self.character.seat_id == self.seat.pk
        return context | {
            "creation": log.rows(self.entries().filter(kind=Kind.CREATION))[0],
            "is_owner": is_owner,
            "choice": next_choice(context["rules"], load_sheet(self.character)),
            "luck": luck_of(self.character),
            "rolls_left": rolls_left(self.seat),
            "personal_link": personal_link(self) if is_owner and not self.seat.link_saved else None,
        }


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


class ImprovePage(CharacterPage):
    template = "character/improve.html"
    actions = {
        **DICE_ACTIONS,
        "improve": IMPROVE,
        "advance": action(growth.advance, SEAT, CHARACTER, inputs.AdvanceInput),
        "train": action(growth.train, SEAT, CHARACTER, inputs.TrainInput),
    }

    def context(self) -> dict[str, Any]:
        context, numbers = super().context(), load_sheet(self.character)
        rules = context["rules"]
        return context | {
            "numbers": numbers,
            "due": advancement.rolls_due(rules, numbers),
            "advances": advancement.advances_left(rules, numbers),
            "next_advance": advancement.next_advance_at(rules, numbers),
            "advance_rolls": {
                ability.key: len(advancement.advance_keys(rules, numbers, ability.key))
                for ability in rules.abilities
            },
            "quotes": {key: advancement.quote(rules, numbers[key]) for key in rules.improvable},
            "obstacles": {
                key: advancement.why_no_training(rules, numbers, target)
                for key, target in rules.improvable.items()
            },
        }


def _given_by_gms(rules: Ruleset) -> list[str]:
    """The fields that have no form on the sheet, and then the rest of what adventures award."""
    own = [track.field for track in rules.tracks if track.changed_by == "gm"]
    maxima = [track.max_field for track in rules.tracks if track.max_field]
    awarded = [rules.tracks_by_key[key].field for key in rules.awards]
    return list(dict.fromkeys([*own, *maxima, *awarded]))


class ManagePage(CharacterPage):
    template = "character/manage.html"
    actions = {
        **ENTRY_ACTIONS,
        "adjust": ADJUST,
        "status": action(identity.set_status, SEAT, CHARACTER, inputs.SetStatusInput),
        "tick": TICK,
        "set-score": action(by_hand.set_score, SEAT, CHARACTER, inputs.SetScoreInput),
        "move": action(identity.move, SEAT, CHARACTER, inputs.MoveInput),
        "share": action(
            identity.share,
            SEAT,
            CHARACTER,
            notice=gettext_noop("Anyone with the link can now read this sheet."),
        ),
        "unshare": action(
            identity.unshare, SEAT, CHARACTER, notice=gettext_noop("The link no longer works.")
        ),
    }

    def context(self) -> dict[str, Any]:
        character = self.character
        require_control(self.seat, character)
        share_link = character.share_code and link(self.request, "shared", character.share_code)
        context, numbers = super().context(), load_sheet(character)
        return context | {
            "sheet": sheets_data(self.seat, [character], {character.pk: numbers})[0],
            "numbers": numbers,
            "adjustable": _given_by_gms(context["rules"]),
            "share_link": share_link,
            "share_is_local": share_link and is_local_only(share_link),
            "takers": takers(self.seat),
            "to_confirm": earns_roll_back(
                character.status, character.roll_returned, character.seat.is_gm
            ),
        }
