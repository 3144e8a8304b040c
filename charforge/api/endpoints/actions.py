"""The writes that answer with the one entry that they log."""

from collections.abc import Callable

from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, CHARACTER, ENTRY, Routes, input_of
from charforge.api.serializers.entries import EntryBody, entry_body
from charforge.characters.services import (
    adventures,
    by_hand,
    calls,
    gear,
    growth,
    identity,
    play,
    undo,
)

ITEM = CHARACTER + "gear/<token:item>/"

# Each action takes a seat, then the path's ids in order, then its input if it has one.
_ACTIONS: list[tuple[str, Callable[..., str], str]] = [
    (CHARACTER + "checks/", play.check, "Roll a check or a save"),
    (CHARACTER + "attacks/", play.attack, "Roll an attack"),
    (CHARACTER + "castings/", play.cast, "Cast a spell"),
    (CHARACTER + "fate/", play.spend_fate, "Spend a fate point on the roll that just failed"),
    (CHARACTER + "answers/", calls.answer_call, "Answer the party check"),
    (CHARACTER + "improvements/", growth.improve, "Make improvement rolls that are due"),
    (CHARACTER + "trainings/", growth.train, "Pay for weeks of training"),
    (CHARACTER + "advances/", growth.advance, "Spend an advance on an ability"),
    (CHARACTER + "adjustments/", by_hand.adjust, "Add to or take from a number"),
    (CHARACTER + "scores/", by_hand.set_score, "Set a score (GM)"),
    (CHARACTER + "ticks/", by_hand.tick, "Tick or untick by hand"),
    (CHARACTER + "status/", identity.set_status, "Discard, retire, kill or bring back"),
    (CHARACTER + "move/", identity.move, "Hand the character to a seat (GM)"),
    (CHARACTER + "gear/", gear.add_item, "Add gear"),
    (ITEM + "adjustments/", gear.change_item, "Change how many are carried"),
    (ITEM + "damage/", gear.roll_damage, "Roll a weapon's damage"),
    (CAMPAIGN + "rolls/", play.free_roll, "Roll any dice"),
    (CAMPAIGN + "party-checks/", calls.call_for_check, "Ask the whole party for a check (GM)"),
    (CAMPAIGN + "party-checks/withdraw/", calls.withdraw_call, "Withdraw the party check (GM)"),
    (CAMPAIGN + "new-day/", adventures.new_day, "Start a new day, lifting spell bars (GM)"),
    (ENTRY + "hit/", play.mark_hit, "Mark an attack as a hit (GM)"),
    (ENTRY + "undo/", undo.undo, "Undo an entry"),
]

routes = Routes("Actions")


def _add(path: str, action: Callable[..., str], description: str) -> None:
    @routes.post(
        path, status=201, name=action.__name__, description=description, takes=input_of(action)
    )
    def act(member: Member, **ids_and_order: object) -> EntryBody:
        entry_id = member.do(action, *ids_and_order.values())
        return entry_body(member.seat, entry_id)


for _row in _ACTIONS:
    _add(*_row)
