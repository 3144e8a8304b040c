"""Doing something about the roll that just failed. Each action returns its entry's id."""

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.models import Entry
from charforge.characters.queries.pending import failure_in, just_failed
from charforge.characters.services.context import ActionContext, character_action
from rolls.errors import Refused
from rolls.i18n import _
from rolls.mechanics import fate, second_chances


def spend_fate(seat: Seat, character_id: str, params: inputs.SecondChanceInput) -> str:
    with character_action(seat, character_id) as ctx:
        fate.require_fate(ctx.rules, ctx.sheet)
        failed = _failed(
            ctx, params, _("Fate only rolls again the check, attack or spell that just failed.")
        )
        outcome = ctx.roll(params, fate.reroll, failure_in(failed).attempt)
        return ctx.record(Kind.FATE, outcome, answers=failed)


def push(seat: Seat, character_id: str, params: inputs.SecondChanceInput) -> str:
    with character_action(seat, character_id) as ctx:
        failed = _failed(ctx, params, _("There is no failed check that can be pushed just now."))
        outcome = ctx.roll(params, second_chances.push, failure_in(failed))
        return ctx.record(Kind.PUSH, outcome, answers=failed)


def spend(seat: Seat, character_id: str, params: inputs.SpendInput) -> str:
    with character_action(seat, character_id) as ctx:
        failed = _failed(ctx, params, _("There is no failed check that can be turned just now."))
        outcome = ctx.roll(params, second_chances.spend, failure_in(failed), params.track)
        return ctx.record(Kind.SPEND, outcome, answers=failed)


def _failed(ctx: ActionContext, params: inputs.SecondChanceInput, if_none: str) -> Entry:
    failed = just_failed(ctx.seat, ctx.character)
    if failed is None:
        raise Refused(if_none)
    if params.entry not in (None, failed.public_id):
        raise Refused(_("There has been another roll since that one, so nothing was spent."))
    return failed
