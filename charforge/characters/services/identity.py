"""Who a character is: its text, its status, whose it is, and its share link."""

from typing import Any

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.queries.seating import seat_in
from charforge.campaigns.services.allowances import give_roll, take_roll_back
from charforge.campaigns.transactions import keep_from_players, writing
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.models import Character
from charforge.characters.queries.pending import earns_roll_back
from charforge.characters.queries.visibility import find_character, require_control, standing
from charforge.characters.services.context import Turn, acting
from charforge.characters.services.log import post
from charforge.core.tokens import new_secret
from rolls.errors import Refused
from rolls.outcome import Outcome

Status = Character.Status
_BECAME = {
    "active": "Is back in play",
    "discarded": "Was discarded",
    "retired": "Retired",
    "dead": "Died",
}


class StaleText(Refused):
    """Someone else saved first."""


def edit_text(seat: Seat, character_id: str, order: inputs.EditText) -> None:
    with acting(seat, character_id, even_out_of_play=True) as turn:
        character = turn.character
        if order.version != character.version:
            raise StaleText(
                "This text was changed elsewhere after you opened it, so yours was not saved.",
                "version",
            )
        for field, text in order.model_dump(include={"description", "notes"}).items():
            if text is not None:
                setattr(character, field, text)
        character.version += 1
        character.save(update_fields=["description", "notes", "version"])
        if order.name and order.name != character.name:
            summary = f"Was renamed from {character.name} to {order.name}"
            turn.record(Kind.RENAME, restate(turn, summary, name=order.name))
        elif character.hidden:
            keep_from_players(turn.seat.campaign)


def set_status(seat: Seat, character_id: str, order: inputs.SetStatus) -> str:
    """A GM's word that a character is retired or dead gives its player a roll back, once."""
    with acting(seat, character_id, even_out_of_play=True) as turn:
        character = turn.character
        if order.was not in (None, character.status):
            raise Refused(f"{character.name} is {character.status} by now, so nothing was done.")
        if _ruled_out_by_a_gm(character):
            require_gm(turn.seat, "change what a GM has confirmed")
        confirms = turn.seat.is_gm and earns_roll_back(
            order.status, character.roll_returned, character.seat.is_gm
        )
        if order.status == character.status and not confirms:
            raise Refused(f"{character.name} is already {character.status}.")
        is_news = order.status != character.status
        summary = _BECAME[order.status] if is_news else f"Is confirmed {order.status}"
        returned = character.roll_returned or confirms
        outcome = restate(turn, summary, status=order.status, roll_returned=returned)
        if confirms:
            outcome.note = f"{character.seat.name} may roll a new character."
        return turn.record(Kind.STATUS, outcome, reason=order.reason)


def _ruled_out_by_a_gm(character: Character) -> bool:
    if character.status == Status.ACTIVE:
        return False
    rulings = standing(character.entries.filter(kind=Kind.STATUS)).order_by("-pk")
    return character.roll_returned or bool(rulings.values_list("by_gm", flat=True).first())


def move(seat: Seat, character_id: str, order: inputs.Move) -> str:
    """Hand the character to a seat. A hidden one comes into everyone's view."""
    with acting(seat, character_id, even_out_of_play=True) as turn:
        require_gm(turn.seat, "move a character")
        character, taker = turn.character, seat_in(turn.seat.campaign, order.seat)
        if taker.status == Seat.Status.WAITING:
            raise Refused(f"Let {taker.name} in first.")
        if taker == character.seat and not character.hidden:
            raise Refused(f"{character.name} already belongs to {taker.name}.")
        was_hidden = character.hidden
        outcome = restate(turn, f"Was handed to {taker.name}", seat=taker.public_id, hidden=False)
        [entry] = post(turn.seat, [turn.posting(Kind.MOVE, outcome)])
        if was_hidden:
            character.veiled_until = 0 if order.show_past else entry.pk
            character.save(update_fields=["veiled_until"])
        return entry.public_id


def facts_of(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "status": character.status,
        "seat": character.seat.public_id,
        "hidden": character.hidden,
        "roll_returned": character.roll_returned,
    }


def restate(turn: Turn, summary: str, **facts: Any) -> Outcome:
    """Store new facts about a character, and keep the old ones in the entry for undo."""
    character = turn.character
    old = facts_of(character)
    changed = {fact: value for fact, value in facts.items() if value != old[fact]}
    edits = {fact: [old[fact], value] for fact, value in changed.items()}
    if "roll_returned" in changed:
        # The roll went to this seat, so undo must find the character still there.
        edits.setdefault("seat", [old["seat"], old["seat"]])
        player = turn.seat.campaign.seats.get(pk=character.seat_id)
        (give_roll if changed["roll_returned"] else take_roll_back)(player)
    if "seat" in changed:
        changed["seat"] = turn.seat.campaign.seats.get(public_id=changed["seat"])
    if "seat" in changed or changed.get("hidden"):
        # The link was the last owner's to give out, and a hidden character's cannot be revoked.
        changed["share_code"] = None
    for fact, value in changed.items():
        setattr(character, fact, value)
    character.save(update_fields=changed)
    return Outcome(summary, detail={"edits": edits})


def share(seat: Seat, character_id: str) -> None:
    """Make a read-only link, which replaces any earlier one."""
    _set_share_code(seat, character_id, new_secret())


def unshare(seat: Seat, character_id: str) -> None:
    _set_share_code(seat, character_id, None)


def _set_share_code(seat: Seat, character_id: str, code: str | None) -> None:
    with writing(seat, even_if_archived=True) as current:
        character = find_character(current, character_id)
        require_control(current, character)
        if character.hidden:
            raise Refused("A hidden character cannot be shared. Hand it to a seat first.")
        character.share_code = code
        character.save(update_fields=["share_code"])
