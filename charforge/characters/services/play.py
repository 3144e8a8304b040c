"""Rolls made in play. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.transactions import writing
from charforge.characters import inputs, kinds
from charforge.characters.kinds import Kind
from charforge.characters.queries.pending import just_failed
from charforge.characters.queries.visibility import (
    campaign_entries,
    find_entry,
    standing,
)
from charforge.characters.services.context import Turn, acting, rolled
from charforge.characters.services.log import Posting, post_alone
from rolls.dice import Dice
from rolls.errors import Refused
from rolls.mechanics import checks, fate
from rolls.mechanics.checks import Attempt
from rolls.outcome import Outcome, throw


def check(seat: Seat, character_id: str, order: inputs.Check) -> str:
    with acting(seat, character_id, secret=order.secret) as turn:
        outcome = turn.roll(order, checks.check, _attempt(order), order.secret)
        return turn.record(Kind.CHECK, outcome, secret=order.secret)


def attack(seat: Seat, character_id: str, order: inputs.Attack) -> str:
    with acting(seat, character_id, secret=order.secret) as turn:
        outcome = turn.roll(order, checks.attack, _attempt(order), order.secret)
        return turn.record(Kind.ATTACK, outcome, secret=order.secret)


def cast(seat: Seat, character_id: str, order: inputs.Cast) -> str:
    with acting(seat, character_id, secret=order.secret) as turn:
        outcome = turn.roll(order, checks.cast, _attempt(order), order.secret)
        return turn.record(Kind.CASTING, outcome, secret=order.secret)


def _attempt(order: inputs.Secretly) -> Attempt:
    return Attempt(**order.model_dump(exclude={"dice", "secret"}))


def spend_fate(seat: Seat, character_id: str, order: inputs.SpendFate) -> str:
    with acting(seat, character_id) as turn:
        fate.require_fate(turn.rules, turn.sheet)
        failed = just_failed(turn.seat, turn.character)
        if failed is None:
            raise Refused("Fate only rolls again the check, attack or spell that just failed.")
        if order.entry not in (None, failed.public_id):
            raise Refused("There has been another roll since that one, so no fate was spent.")
        outcome = turn.roll(order, fate.reroll, Attempt(**failed.detail["attempt"]))
        return turn.record(Kind.FATE, outcome, answers=failed)


def mark_hit(seat: Seat, entry_id: str) -> str:
    with writing(seat) as current:
        entry = find_entry(campaign_entries(current), entry_id)
        require_gm(current, "mark a hit")
        is_attempt = entry.kind in kinds.ATTEMPTS
        if not entry.character or not is_attempt or entry.rolls[0]["success"] is not None:
            raise Refused("Only an attack that was made without an armour class can be marked.")
        if entry.adventure != current.campaign.adventure:
            raise Refused("That attack was made in an adventure that has ended.")
        if hasattr(entry, "undone_by") or standing(entry.answered_by.all()).exists():
            raise Refused("That attack was already marked, rolled again or undone.")
        turn = Turn.of(current, entry.character)
        turn.require_in_play()
        no_tick = checks.SECRET if entry.secret else fate.FATED if entry.kind == Kind.FATE else None
        total = entry.rolls[0]["total"]
        outcome = checks.mark_hit(turn.rules, turn.sheet, entry.target, total, no_tick)
        return turn.record(Kind.HIT, outcome, answers=entry, secret=entry.secret)


def free_roll(seat: Seat, order: inputs.FreeRoll) -> str:
    if order.character:
        with acting(seat, order.character, secret=order.secret) as turn:
            return turn.record(Kind.ROLL, _free(turn.seat, order), secret=order.secret)
    with writing(seat, gm_to="roll in secret" if order.secret else "") as current:
        posting = Posting(Kind.ROLL, _free(current, order), secret=order.secret)
        return post_alone(current, [posting])[0].public_id


def _free(seat: Seat, order: inputs.FreeRoll) -> Outcome:
    def rule(dice: Dice) -> Outcome:
        made, label = throw(order.expression, dice, order.label), order.label
        result = f"{made['total']:,} on {made['expression']}"
        return Outcome(f"{label}: rolled {result}" if label else f"Rolled {result}", rolls=[made])

    return rolled(seat.campaign, order, rule)
