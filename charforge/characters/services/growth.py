"""Improvement rolls, advances and training. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.transactions import writing
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries.numbers import load_sheets
from charforge.characters.queries.visibility import ready_party
from charforge.characters.services.context import SERVER_DICE, acting
from charforge.characters.services.log import Posting, post
from rolls.errors import Refused
from rolls.mechanics import advancement


def improve(seat: Seat, character_id: str, order: inputs.Improve) -> str:
    with acting(seat, character_id) as turn:
        return turn.record(Kind.IMPROVEMENT, turn.roll(order, advancement.improve, order.target))


def advance(seat: Seat, character_id: str, order: inputs.Advance) -> str:
    with acting(seat, character_id) as turn:
        return turn.record(Kind.ADVANCE, turn.roll(order, advancement.advance, order.ability))


def train(seat: Seat, character_id: str, order: inputs.Train) -> str:
    with acting(seat, character_id) as turn:
        target = turn.rules.target(order.target)
        price = advancement.quote(turn.rules, turn.sheet[target.key]).price
        if order.price not in (None, price):
            now = f"{price:,} {turn.rules.currency}"
            raise Refused(f"A week of {target.name} costs {now} by now, so nothing was paid.")
        outcome = turn.roll(order, advancement.train, order.target, order.weeks)
        return turn.record(Kind.TRAINING, outcome)


def improve_party(seat: Seat) -> str:
    """Make everyone's due rolls. Returns the entries' ids, separated by spaces."""
    with writing(seat, gm_to="make the whole party's rolls") as gm:
        rules = rules_of(gm.campaign)
        party = list(ready_party(gm))
        sheets = load_sheets(party)
        postings = [
            Posting(Kind.IMPROVEMENT, advancement.improve(rules, sheet, SERVER_DICE), each, sheet)
            for each in party
            if advancement.rolls_due(rules, sheet := sheets[each.pk])
        ]
        if not postings:
            raise Refused("Nobody in the party has an improvement roll due.")
        return " ".join(entry.public_id for entry in post(gm, postings))
