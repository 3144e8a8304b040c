"""Changing a sheet's numbers without dice. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.services.context import acting
from charforge.core.errors import Forbidden
from rolls import fields
from rolls.errors import BadInput
from rolls.mechanics import adjustments, ticks

PLAYERS_MAY_ADJUST = (fields.HP, fields.GOLD, fields.ARMOR_CLASS)


def adjust(seat: Seat, character_id: str, order: inputs.Adjust) -> str:
    with acting(seat, character_id, even_out_of_play=True) as turn:
        is_known = order.field in fields.AMOUNTS or order.field in turn.rules.targets
        if is_known and order.field not in PLAYERS_MAY_ADJUST:
            require_gm(turn.seat, f"change {turn.rules.field_name(order.field)} by hand")
        outcome = adjustments.adjust(turn.rules, turn.sheet, order.field, order.by)
        return turn.record(Kind.ADJUSTMENT, outcome, reason=order.reason)


def set_score(seat: Seat, character_id: str, order: inputs.SetScore) -> str:
    with acting(seat, character_id, even_out_of_play=True) as turn:
        require_gm(turn.seat, "set a score")
        key = turn.rules.target(order.target).key
        if order.score == turn.sheet[key]:
            raise BadInput(f"{turn.rules.field_name(key)} is already {order.score}.", "score")
        outcome = adjustments.adjust(turn.rules, turn.sheet, key, order.score - turn.sheet[key])
        return turn.record(Kind.ADJUSTMENT, outcome, reason=order.reason)


def tick(seat: Seat, character_id: str, order: inputs.Tick) -> str:
    with acting(seat, character_id) as turn:
        if not order.ticked:
            require_gm(turn.seat, "take a tick away")
        if not turn.seat.is_gm and not turn.seat.campaign.table_dice:
            raise Forbidden("This campaign does not allow real dice, so only a GM ticks by hand.")
        outcome = ticks.set_tick(turn.rules, turn.sheet, order.target, order.ticked)
        return turn.record(Kind.TICK, outcome, reason=order.reason, at_table=not turn.seat.is_gm)
