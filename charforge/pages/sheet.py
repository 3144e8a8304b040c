"""A character's pages: the reveal, the sheet, improvement, and the rest of its affairs."""

from typing import Any

from charforge.campaigns import allowances
from charforge.characters import by_hand, calls, gear, growth, identity, logbook, orders, play
from charforge.characters.finding import require_control
from charforge.characters.kinds import Kind
from charforge.characters.luck import luck_of
from charforge.characters.sheets import sheet_view, sheet_views
from charforge.characters.storage import load_sheet, tallies_of
from charforge.links import is_local_only, link
from charforge.pages.base import Action
from charforge.pages.browser import SECRET
from charforge.pages.campaign import ROLL_ACTIONS, personal_link
from charforge.pages.namesakes import takers
from charforge.pages.odds import Odds
from charforge.pages.seated import DICE_ACTIONS, ENTRY_ACTIONS, CharacterPage
from rolls import advancement
from rolls.first_choices import next_choice

OWN = ("seat", "character")
RECENT = 5

ADJUST = Action(by_hand.adjust, orders.Adjust, OWN)
IMPROVE = Action(growth.improve, orders.Improve, OWN)
TICK = Action(by_hand.tick, orders.Tick, OWN)


class Reveal(CharacterPage):
    template = "character/reveal.html"
    actions = {
        **ROLL_ACTIONS,
        "edit": Action(identity.edit_text, orders.EditText, OWN, then=CharacterPage.next_step),
    }

    def context(self) -> dict[str, Any]:
        context = super().context()
        is_owner = self.character.seat_id == self.seat.pk
        return context | {
            "creation": logbook.rows(self.entries().filter(kind=Kind.CREATION))[0],
            "is_owner": is_owner,
            "choice": next_choice(tallies_of(self.character)),
            "luck": luck_of(self.character),
            "rolls_left": allowances.rolls_left(self.seat),
            "personal_link": personal_link(self) if is_owner and not self.seat.link_saved else None,
        }


class Sheet(CharacterPage):
    template = "character/sheet.html"
    actions = {
        **ENTRY_ACTIONS,
        **DICE_ACTIONS,
        "check": Action(play.check, orders.Check, OWN),
        "attack": Action(play.attack, orders.Attack, OWN),
        "cast": Action(play.cast, orders.Cast, OWN),
        "fate": Action(play.spend_fate, orders.SpendFate, OWN),
        "answer": Action(calls.answer_call, orders.AnswerCall, OWN),
        "free-roll": Action(play.free_roll, orders.FreeRoll),
        "add-item": Action(gear.add_item, orders.AddItem, OWN),
        "change-item": Action(gear.change_item, orders.ChangeItem, (*OWN, "item")),
        "damage": Action(gear.roll_damage, orders.Damage, (*OWN, "item")),
        "adjust": ADJUST,
        "edit": Action(identity.edit_text, orders.EditText, OWN, "Saved."),
        "improve": IMPROVE,
        "tick": TICK,
    }

    def context(self) -> dict[str, Any]:
        context, character = super().context(), self.character
        numbers = load_sheet(character)
        [sheet] = sheet_views(self.reader, [character], {character.pk: numbers})
        may_roll = context["may_roll"]
        failed = play.just_failed(self.seat, character) if may_roll and sheet["fate"] else None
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
            "odds": Odds(context["rules"], sheet, self.browser.showing.get("odds", ""), row_call),
            "failed": failed,
            "recent": logbook.newest(self.log(), RECENT),
        }


class Improve(CharacterPage):
    template = "character/improve.html"
    actions = {
        **DICE_ACTIONS,
        "improve": IMPROVE,
        "advance": Action(growth.advance, orders.Advance, OWN),
        "train": Action(growth.train, orders.Train, OWN),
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


class Manage(CharacterPage):
    template = "character/manage.html"
    actions = {
        **ENTRY_ACTIONS,
        "adjust": ADJUST,
        "status": Action(identity.set_status, orders.SetStatus, OWN),
        "tick": TICK,
        "set-score": Action(by_hand.set_score, orders.SetScore, OWN),
        "move": Action(identity.move, orders.Move, OWN),
        "share": Action(identity.share, None, OWN, "Anyone with the link can now read this sheet."),
        "unshare": Action(identity.unshare, None, OWN, "The link no longer works."),
    }

    def context(self) -> dict[str, Any]:
        character = self.character
        require_control(self.seat, character)
        share_link = character.share_code and link(self.request, "shared", character.share_code)
        return super().context() | {
            "sheet": sheet_view(self.seat, character),
            "share_link": share_link,
            "share_is_local": share_link and is_local_only(share_link),
            "takers": takers(self.seat),
            "to_confirm": identity.earns_roll_back(
                character.status, character.roll_returned, character.seat.is_gm
            ),
        }
