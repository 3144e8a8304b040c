"""Arranging rolled scores and spreading skill points. Each action returns its entry's id."""

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries.pending import first_rolls
from charforge.characters.services.context import character_action
from rolls.mechanics import first_choices


def arrange(seat: Seat, character_id: str, params: inputs.ArrangeInput) -> str:
    with character_action(seat, character_id) as ctx:
        thrown = first_rolls(ctx.character)
        outcome = first_choices.arrange(ctx.rules, ctx.sheet, params.scores, thrown)
        return ctx.record(Kind.ARRANGEMENT, outcome)


def spend_points(seat: Seat, character_id: str, params: inputs.SpendPointsInput) -> str:
    with character_action(seat, character_id) as ctx:
        outcome = first_choices.spend_points(ctx.rules, ctx.sheet, params.points, params.finish)
        return ctx.record(Kind.POINTS, outcome)
