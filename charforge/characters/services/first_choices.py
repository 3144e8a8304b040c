"""Arranging rolled scores and spreading skill points. Each action returns its entry's id."""

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries.pending import first_rolls
from charforge.characters.services.context import acting
from rolls.mechanics import first_choices


def arrange(seat: Seat, character_id: str, order: inputs.Arrange) -> str:
    with acting(seat, character_id) as turn:
        thrown = first_rolls(turn.character)
        outcome = first_choices.arrange(turn.rules, turn.sheet, order.scores, thrown)
        return turn.record(Kind.ARRANGEMENT, outcome)


def spend_points(seat: Seat, character_id: str, order: inputs.SpendPoints) -> str:
    with acting(seat, character_id) as turn:
        outcome = first_choices.spend_points(turn.rules, turn.sheet, order.points, order.finish)
        return turn.record(Kind.POINTS, outcome)
