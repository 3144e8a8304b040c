from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, SEAT, Routes
from charforge.api.serializers.lists import Listing, whole
from charforge.api.serializers.seats import PersonalLink, SeatBody, personal_link, seat_body
from charforge.campaigns import inputs
from charforge.campaigns.queries.seating import roster, seat_in
from charforge.campaigns.services import allowances, seats

routes = Routes("Seats")


@routes.get("seat/")
def read_own_seat(member: Member) -> SeatBody:
    """Read your own seat, which names its campaign"""
    return seat_body(member.seat)


@routes.post("seat/ask-for-roll/")
def ask_for_roll(member: Member) -> SeatBody:
    """Ask the GM for another character roll"""
    member.do(allowances.ask_for_roll)
    return read_own_seat(member)


@routes.post("seat/link-saved/")
def note_link_saved(member: Member) -> SeatBody:
    """Stop the pages from urging you to save your personal link"""
    member.do(seats.note_link_saved)
    return read_own_seat(member)


@routes.get(CAMPAIGN + "seats/")
def list_seats(member: Member) -> Listing[SeatBody]:
    """List everyone who ever joined"""
    return whole(seat_body(each) for each in roster(member.seat))


@routes.get(SEAT)
def read_seat(member: Member, seat: str) -> SeatBody:
    """Read a seat"""
    return seat_body(seat_in(member.seat.campaign, seat))


@routes.patch(SEAT)
def change_seat(member: Member, seat: str, params: inputs.ChangeSeatInput) -> SeatBody:
    """Rename a seat, or change its role (GM, but for your own name)"""
    member.do(seats.change_seat, seat, params)
    return read_seat(member, seat)


@routes.delete(SEAT)
def remove_seat(member: Member, seat: str) -> None:
    """Remove a player, whose characters stay (GM)"""
    member.do(seats.remove, seat)


@routes.post(SEAT + "approve/")
def approve_seat(member: Member, seat: str) -> SeatBody:
    """Let a waiting player in (GM)"""
    member.do(seats.approve, seat)
    return read_seat(member, seat)


@routes.post(SEAT + "grant-roll/")
def grant_roll(member: Member, seat: str, params: inputs.AnswerRollRequestInput) -> SeatBody:
    """Grant or decline another character roll (GM)"""
    member.do(allowances.answer_roll_request, seat, params)
    return read_seat(member, seat)


# Not done once: a repeat would skip the permission check, and its record would hold the key.
@routes.post(SEAT + "personal-link/", status=201, repeatable=False)
def new_personal_link(member: Member, seat: str) -> PersonalLink:
    """Replace all of a seat's keys with a new one (GM, but for your own)"""
    return personal_link(member.request, seats.new_personal_link(member.seat, seat))
