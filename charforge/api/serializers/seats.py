"""Seats, invites and keys."""

from datetime import datetime
from typing import Literal, cast

from django.http import HttpRequest
from typing_extensions import TypedDict

from charforge.campaigns.models import Invite, Seat
from charforge.campaigns.queries.seating import rolls_left
from charforge.core.links import link

SeatStatus = Literal["seated", "waiting", "removed"]


class SeatBody(TypedDict):
    """`rolls_left` counts the characters that it may yet roll, and is null for no limit."""

    id: str
    campaign: str
    name: str
    is_gm: bool
    status: SeatStatus
    rolls_left: int | None
    wants_roll: bool
    link_saved: bool
    joined_at: datetime


class PersonalLink(TypedDict):
    """Shown only this once. The link opens the same seat in a browser."""

    key: str
    personal_url: str


class TakenSeat(SeatBody, PersonalLink):
    """A new seat and its key, which is shown only this once."""


class InviteBody(TypedDict):
    code: str
    url: str
    single_use: bool


class Invitation(TypedDict):
    """What an invite leads to."""

    campaign_name: str
    ruleset_name: str
    approve_joins: bool


def seat_body(seat: Seat) -> SeatBody:
    return SeatBody(
        id=seat.public_id,
        campaign=seat.campaign.public_id,
        name=seat.name,
        is_gm=seat.is_gm,
        status=cast(SeatStatus, seat.status),
        rolls_left=rolls_left(seat),
        wants_roll=seat.wants_roll,
        link_saved=seat.link_saved,
        joined_at=seat.joined_at,
    )


def personal_link(request: HttpRequest, seat_key: str) -> PersonalLink:
    return PersonalLink(key=seat_key, personal_url=link(request, "claim", seat_key))


def invite_body(request: HttpRequest, invite: Invite) -> InviteBody:
    url = link(request, "join", invite.code)
    return InviteBody(code=invite.code, url=url, single_use=invite.single_use)
