"""What a player decides between rolling a character and playing it."""

from charforge.api.callers import Member
from charforge.api.routes import CHARACTER, Routes
from charforge.api.serializers.entries import EntryBody, entry_body
from charforge.characters import inputs
from charforge.characters.services import first_choices

routes = Routes("First choices")


@routes.post(CHARACTER + "arrangement/", status=201)
def arrange_scores(member: Member, character: str, params: inputs.ArrangeInput) -> EntryBody:
    """Arrange the rolled scores, once"""
    return entry_body(member.seat, member.do(first_choices.arrange, character, params))


@routes.post(CHARACTER + "points/", status=201)
def spend_points(member: Member, character: str, params: inputs.SpendPointsInput) -> EntryBody:
    """Spend skill points"""
    return entry_body(member.seat, member.do(first_choices.spend_points, character, params))
