"""A GM's call for the whole party to make one check."""

from collections.abc import Sequence
from dataclasses import asdict

from charforge.campaigns.access import keep_from_players, writing
from charforge.campaigns.models import Seat
from charforge.campaigns.rulebook import rules_of
from charforge.characters import orders
from charforge.characters.finding import party_of, ready_party
from charforge.characters.kinds import Kind
from charforge.characters.ledger import Posting, post
from charforge.characters.models import Character, Entry
from charforge.characters.storage import load_sheets
from charforge.characters.turns import SERVER_DICE, acting
from rolls import checks
from rolls.checks import Attempt
from rolls.errors import Refused
from rolls.outcome import Outcome
from rolls.wording import first_few

_MOST_NAMED = 20


def call_for_check(seat: Seat, order: orders.PartyCheck) -> str:
    """Returns the id of the call's entry, which each character's check then answers."""
    with writing(seat, gm_to="ask the party for a check") as gm:
        name = checks.require_plain_check(rules_of(gm.campaign), order.target).name
        party = list(ready_party(gm))
        if not party:
            raise Refused("There is nobody in the party to ask yet, or none is ready to roll.")
        if conditions := checks.describe_conditions(order.difficulty, order.modifier):
            name += f" ({conditions})"
        attempt = Attempt(order.target, order.modifier, order.difficulty)
        outcome = Outcome(f"The party is asked for {name}", target=order.target)
        outcome.note = _passed_over(gm)
        outcome.detail = {"attempt": asdict(attempt), "label": name}
        [call] = post(gm, [Posting(Kind.CALL, outcome, secret=order.secret)])
        if order.secret:
            keep_from_players(gm.campaign)
        if order.roll_now or order.secret:
            _roll_for(gm, call, party)
        else:
            ready_party(gm).update(call=call)
        return call.public_id


def answer_call(seat: Seat, character_id: str, order: orders.Rolling) -> str:
    with acting(seat, character_id) as turn:
        call = turn.character.call
        if call is None:
            raise Refused("No party check is waiting for this character.")
        outcome = turn.roll(order, checks.check, Attempt(**call.detail["attempt"]))
        Character.objects.filter(pk=turn.character.pk).update(call=None)
        return turn.record(Kind.CHECK, outcome, answers=call)


def answer_for_the_rest(seat: Seat) -> str:
    """Roll for whoever has not answered. Returns the id of the call's entry."""
    with writing(seat, gm_to="roll for the party") as gm:
        waiting = ready_party(gm).exclude(call=None)
        call = Entry.objects.filter(pk__in=waiting.values("call")).order_by("pk").last()
        if call is None:
            raise Refused("Everyone has answered.")
        _roll_for(gm, call, list(waiting.filter(call=call)))
        waiting.update(call=None)
        return call.public_id


def _passed_over(gm: Seat) -> str:
    unready = party_of(gm).exclude(pk__in=ready_party(gm))
    named = first_few(list(unready.values_list("name", flat=True)), _MOST_NAMED)
    return named and f"Left out, with scores to arrange or skill points to spend: {named}."


def _roll_for(gm: Seat, call: Entry, party: Sequence[Character]) -> None:
    rules, sheets = rules_of(gm.campaign), load_sheets(party)
    attempt = Attempt(**call.detail["attempt"])
    postings = [
        Posting(
            Kind.CHECK,
            checks.check(rules, sheets[each.pk], SERVER_DICE, attempt, call.secret),
            each,
            sheets[each.pk],
            secret=call.secret,
            answers=call,
        )
        for each in party
    ]
    post(gm, postings)
