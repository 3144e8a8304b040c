"""Seating the demo's players, and rolling and equipping their characters."""

from typing import NamedTuple

from charforge.campaigns.inputs import AnswerRollRequestInput, JoinInput
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.ways_in import invites_of
from charforge.campaigns.services import allowances, invites
from charforge.characters import inputs
from charforge.characters.models import Character
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.services import by_hand, creation, gear, identity
from charforge.management.demo import story
from rolls.fields import Sheet


class Player(NamedTuple):
    seat: Seat
    id: str
    hero: story.Hero

    def character(self) -> Character:
        return Character.objects.get(public_id=self.id)

    def sheet(self) -> Sheet:
        return load_sheet(self.character())

    def adjust(self, field: str, by: int, reason: str) -> None:
        if by:
            by_hand.adjust(
                self.seat, self.id, inputs.AdjustInput(field=field, by=by, reason=reason)
            )


def gather_party(gm: Seat) -> list[Player]:
    code = invites_of(gm)[0].code
    seats = [invites.join(code, JoinInput(name=hero.player)) for hero in story.HEROES]
    _discard_a_first_try(gm, seats[-1])
    return [_roll(seat, hero) for seat, hero in zip(seats, story.HEROES, strict=True)]


def prepare_npc(gm: Seat) -> None:
    npc = creation.roll_hidden_characters(gm, inputs.NewHiddenCharactersInput(name=story.NPC))
    identity.edit_text(gm, npc, inputs.EditTextInput(version=1, notes=story.NPC_NOTES))


def _discard_a_first_try(gm: Seat, seat: Seat) -> None:
    first = creation.roll_character(seat, inputs.NewCharacterInput(name=story.DISCARDED))
    identity.set_status(seat, first, inputs.SetStatusInput(status="discarded"))
    allowances.ask_for_roll(seat)
    allowances.answer_roll_request(gm, seat.public_id, AnswerRollRequestInput())


def _roll(seat: Seat, hero: story.Hero) -> Player:
    player = Player(
        seat, creation.roll_character(seat, inputs.NewCharacterInput(name=hero.name)), hero
    )
    identity.edit_text(
        seat, player.id, inputs.EditTextInput(version=1, description=hero.description)
    )
    gear.add_item(seat, player.id, inputs.AddItemInput(name=hero.weapon, damage=hero.damage))
    for name, quantity in hero.kit.items():
        gear.add_item(seat, player.id, inputs.AddItemInput(name=name, quantity=quantity))
    player.adjust("gold", -25, "Outfitted in Eelmarket")
    player.adjust("armor_class", hero.armour, "Put on armour")
    return player
