"""A character's pages: the reveal, the sheet, improvement, and the rest of its affairs."""

from typing import Any

from charforge.campaigns.queries.seating import rolls_left
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries import log
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.numbers import fixed_fields_of, load_sheet
from charforge.characters.queries.pending import earns_roll_back, just_failed
from charforge.characters.queries.sheets import sheet_data, sheets_data
from charforge.characters.queries.visibility import require_control
from charforge.characters.services import by_hand, calls, gear, growth, identity, play
from charforge.core.links import is_local_only, link
from charforge.web.browser import SECRET
from charforge.web.namesakes import takers
from charforge.web.odds import SheetOdds
from charforge.web.views.base import Action
from charforge.web.views.campaign import ROLL_ACTIONS, personal_link
from charforge.web.views.seated import DICE_ACTIONS, ENTRY_ACTIONS, CharacterPage
from rolls.mechanics import advancement
from rolls.mechanics.first_choices import next_choice

OWN = ("seat", "character")
RECENT = 5

ADJUST = Action(by_hand.adjust, inputs.AdjustInput, OWN)
IMPROVE = Action(growth.improve, inputs.ImproveInput, OWN)
TICK = Action(by_hand.tick, inputs.TickInput, OWN)


class RevealPage(CharacterPage):
    template = "character/reveal.html"
    actions = {
        **ROLL_ACTIONS,
        "edit": Action(identity.edit_text, inputs.EditTextInput, OWN, then=CharacterPage.next_step),
    }

    def context(self) -> dict[str, Any]:
        context = super().context()
        is_owner = self.character.seat_id == self.seat.pk
        return context | {
            "creation": log.rows(self.entries().filter(kind=Kind.CREATION))[0],
            "is_owner": is_owner,
            "choice": next_choice(fixed_fields_of(self.character)),
            "luck": luck_of(self.character),
            "rolls_left": rolls_left(self.seat),
            "personal_link": personal_link(self) if is_owner and not self.seat.link_saved else None,
        }


class SheetPage(CharacterPage):
    template = "character/sheet.html"
    actions = {
        **ENTRY_ACTIONS,
        **DICE_ACTIONS,
        "check": Action(play.check, inputs.CheckInput, OWN),
        "attack": Action(play.attack, inputs.AttackInput, OWN),
        "cast": Action(play.cast, inputs.CastInput, OWN),
        "fate": Action(play.spend_fate, inputs.SpendFateInput, OWN),
        "answer": Action(calls.answer_call, inputs.AnswerCallInput, OWN),
        "free-roll": Action(play.free_roll, inputs.FreeRollInput),
        "add-item": Action(gear.add_item, inputs.AddItemInput, OWN),
        "change-item": Action(gear.change_item, inputs.ChangeItemInput, (*OWN, "item")),
        "damage": Action(gear.roll_damage, inputs.DamageInput, (*OWN, "item")),
        "adjust": ADJUST,
        "edit": Action(identity.edit_text, inputs.EditTextInput, OWN, "Saved."),
        "improve": IMPROVE,
        "tick": TICK,
    }

    def context(self) -> dict[str, Any]:
        context, character = super().context(), self.character
        numbers = load_sheet(character)
        [sheet] = sheets_data(self.reader, [character], {character.pk: numbers})
        may_roll = context["may_roll"]
        failed = just_failed(self.seat, character) if may_roll and sheet["fate"] else None
        call = character.call if may_roll else None
        # An answer to the party check is open to all, so a secret roll must not turn into one.
        row_call = None if SECRET in (self.modes or ()) else call
        return context | {
            "sheet": sheet,
            "choice": sheet["choice"],
            "luck": luck_of(character),
            "due": advancement.rolls_due(context["rules"], numbers),
            "call": call,
            "row_call": row_call,
            "odds": SheetOdds(
                context["rules"], sheet, self.browser.showing.get("odds", ""), row_call
            ),
            "failed": failed,
            "recent": log.newest(self.log(), RECENT),
        }


class ImprovePage(CharacterPage):
    template = "character/improve.html"
    actions = {
        **DICE_ACTIONS,
        "improve": IMPROVE,
        "advance": Action(growth.advance, inputs.AdvanceInput, OWN),
        "train": Action(growth.train, inputs.TrainInput, OWN),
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


class ManagePage(CharacterPage):
    template = "character/manage.html"
    actions = {
        **ENTRY_ACTIONS,
        "adjust": ADJUST,
        "status": Action(identity.set_status, inputs.SetStatusInput, OWN),
        "tick": TICK,
        "set-score": Action(by_hand.set_score, inputs.SetScoreInput, OWN),
        "move": Action(identity.move, inputs.MoveInput, OWN),
        "share": Action(identity.share, None, OWN, "Anyone with the link can now read this sheet."),
        "unshare": Action(identity.unshare, None, OWN, "The link no longer works."),
    }

    def context(self) -> dict[str, Any]:
        character = self.character
        require_control(self.seat, character)
        share_link = character.share_code and link(self.request, "shared", character.share_code)
        return super().context() | {
            "sheet": sheet_data(self.seat, character),
            "share_link": share_link,
            "share_is_local": share_link and is_local_only(share_link),
            "takers": takers(self.seat),
            "to_confirm": earns_roll_back(
                character.status, character.roll_returned, character.seat.is_gm
            ),
        }
