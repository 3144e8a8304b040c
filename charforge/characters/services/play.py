"""Rolls made in play. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.transactions import campaign_transaction
from charforge.characters import inputs, kinds
from charforge.characters.kinds import Kind
from charforge.characters.queries.pending import just_failed
from charforge.characters.queries.visibility import (
    campaign_entries,
    find_entry,
    standing,
)
from charforge.characters.services.context import ActionContext, character_action, record, rolled
from charforge.characters.services.log import NewEntry
from rolls.dice import Dice
from rolls.errors import Refused
from rolls.i18n import _
from rolls.mechanics import checks, fate
from rolls.mechanics.checks import Attempt
from rolls.outcome import Outcome, throw
from rolls.phrases import (
    Phrase,
)

_ROLLED = Phrase("roll", "Rolled {total:,} on {dice}")
_LABELLED = Phrase("roll.labelled", "{label}: rolled {total:,} on {dice}")


def check(seat: Seat, character_id: str, params: inputs.CheckInput) -> str:
    with character_action(seat, character_id, secret=params.secret) as ctx:
        outcome = ctx.roll(params, checks.check, _attempt(params), params.secret)
        return ctx.record(Kind.CHECK, outcome, secret=params.secret)


def attack(seat: Seat, character_id: str, params: inputs.AttackInput) -> str:
    with character_action(seat, character_id, secret=params.secret) as ctx:
        outcome = ctx.roll(params, checks.attack, _attempt(params), params.secret)
        return ctx.record(Kind.ATTACK, outcome, secret=params.secret)


def cast(seat: Seat, character_id: str, params: inputs.CastInput) -> str:
    with character_action(seat, character_id, secret=params.secret) as ctx:
        outcome = ctx.roll(params, checks.cast, _attempt(params), params.secret)
        return ctx.record(Kind.CASTING, outcome, secret=params.secret)


def _attempt(params: inputs.SecretRollInput) -> Attempt:
    return Attempt(**params.model_dump(exclude={"dice", "secret"}))


def spend_fate(seat: Seat, character_id: str, params: inputs.SpendFateInput) -> str:
    with character_action(seat, character_id) as ctx:
        fate.require_fate(ctx.rules, ctx.sheet)
        failed = just_failed(ctx.seat, ctx.character)
        if failed is None:
            raise Refused(_("Fate only rolls again the check, attack or spell that just failed."))
        if params.entry not in (None, failed.public_id):
            raise Refused(_("There has been another roll since that one, so no fate was spent."))
        outcome = ctx.roll(params, fate.reroll, Attempt(**failed.detail["attempt"]))
        return ctx.record(Kind.FATE, outcome, answers=failed)


def mark_hit(seat: Seat, entry_id: str) -> str:
    with campaign_transaction(seat) as current:
        entry = find_entry(campaign_entries(current), entry_id)
        require_gm(current, refusal=_("Only a GM can mark a hit."))
        is_attempt = entry.kind in kinds.ATTEMPTS
        if not entry.character or not is_attempt or entry.rolls[0]["success"] is not None:
            raise Refused(_("Only an attack that was made without an armour class can be marked."))
        if entry.adventure != current.campaign.adventure:
            raise Refused(_("That attack was made in an adventure that has ended."))
        if hasattr(entry, "undone_by") or standing(entry.answered_by.all()).exists():
            raise Refused(_("That attack was already marked, rolled again or undone."))
        ctx = ActionContext.of(current, entry.character)
        ctx.require_in_play()
        no_tick = checks.SECRET if entry.secret else fate.FATED if entry.kind == Kind.FATE else None
        total = entry.rolls[0]["total"]
        outcome = checks.mark_hit(ctx.rules, ctx.sheet, entry.target, total, no_tick)
        return ctx.record(Kind.HIT, outcome, answers=entry, secret=entry.secret)


def free_roll(seat: Seat, params: inputs.FreeRollInput) -> str:
    if params.character:
        with character_action(seat, params.character, secret=params.secret) as ctx:
            return ctx.record(Kind.ROLL, _free(ctx.seat, params), secret=params.secret)
    refusal = _("Only a GM can roll in secret.") if params.secret else ""
    with campaign_transaction(seat, gm_only=refusal) as current:
        new_entry = NewEntry(Kind.ROLL, _free(current, params), secret=params.secret)
        return record(current, new_entry)


def _free(seat: Seat, params: inputs.FreeRollInput) -> Outcome:
    def rule(dice: Dice) -> Outcome:
        made, label = throw(params.expression, dice, params.label), params.label
        total, thrown = made["total"], made["expression"]
        if label:
            return Outcome(_LABELLED(label=label, total=total, dice=thrown), rolls=[made])
        return Outcome(_ROLLED(total=total, dice=thrown), rolls=[made])

    return rolled(seat.campaign, params, rule)
