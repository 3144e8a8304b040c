"""Changing a sheet's numbers by hand. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.services.context import ActionContext, character_action
from charforge.core.errors import Forbidden
from rolls import fields
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.mechanics import adjustments, ticks


def adjust(seat: Seat, character_id: str, params: inputs.AdjustInput) -> str:
    with character_action(seat, character_id, even_out_of_play=True) as ctx:
        require_may_change(ctx, params.field)
        outcome = ctx.apply(params, adjustments.adjust, params.field, params.by)
        return ctx.record(Kind.ADJUSTMENT, outcome, reason=params.reason)


def require_may_change(ctx: ActionContext, called: str) -> None:
    field = ctx.rules.changeable(called)
    own = [track.field for track in ctx.rules.tracks if track.changed_by == "player"]
    if field and field not in own and not field.startswith(fields.LOST):
        name = ctx.rules.field_name(field)
        require_gm(ctx.seat, refusal=_("Only a GM can change {name} by hand.", name=name))


def set_score(seat: Seat, character_id: str, params: inputs.SetScoreInput) -> str:
    with character_action(seat, character_id, even_out_of_play=True) as ctx:
        require_gm(ctx.seat, refusal=_("Only a GM can set a score."))
        key = ctx.rules.target(params.target).key
        if params.score == ctx.sheet[key]:
            raise BadInput(
                _("{name} is already {score}.", name=ctx.rules.field_name(key), score=params.score),
                "score",
            )
        called, by = (
            key if ctx.rules.changeable(key) == key else f"max_{key}",
            params.score - ctx.sheet[key],
        )
        outcome = ctx.apply(inputs.DiceInput(), adjustments.adjust, called, by)
        return ctx.record(Kind.ADJUSTMENT, outcome, reason=params.reason)


def tick(seat: Seat, character_id: str, params: inputs.TickInput) -> str:
    with character_action(seat, character_id) as ctx:
        if not params.ticked:
            require_gm(ctx.seat, refusal=_("Only a GM can take a tick away."))
        if not ctx.seat.is_gm and not ctx.seat.campaign.table_dice:
            raise Forbidden(
                _("This campaign does not allow real dice, so only a GM ticks by hand.")
            )
        outcome = ticks.set_tick(ctx.rules, ctx.sheet, params.target, params.ticked)
        return ctx.record(Kind.TICK, outcome, reason=params.reason, at_table=not ctx.seat.is_gm)
