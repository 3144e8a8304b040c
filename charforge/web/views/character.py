"""A character's other pages: the reveal, improvement, and the rest of its affairs."""

from typing import Any

from charforge.campaigns.queries.seating import rolls_left
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries import log
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.pending import earns_roll_back
from charforge.characters.queries.sheets import sheets_data
from charforge.characters.queries.visibility import require_control
from charforge.characters.services import (
    by_hand,
    growth,
    identity,
)
from charforge.core.links import is_local_only, link
from charforge.web.actions import (
    CHARACTER,
    SEAT,
    action,
)
from charforge.web.namesakes import takers
from charforge.web.views.campaign import ROLL_ACTIONS, personal_link
from charforge.web.views.seated import DICE_ACTIONS, ENTRY_ACTIONS, CharacterPage
from charforge.web.views.sheet import ADJUST, IMPROVE, TICK
from rolls.i18n import gettext_noop
from rolls.mechanics import advancement
from rolls.mechanics.first_choices import next_choice
from rolls.ruleset import Ruleset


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
