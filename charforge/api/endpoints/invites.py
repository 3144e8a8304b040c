from charforge.api.callers import Member, Visitor
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.lists import Listing, whole
from charforge.api.serializers.seats import (
    Invitation,
    InviteBody,
    TakenSeat,
    invite_body,
    personal_link,
    seat_body,
)
from charforge.campaigns import inputs
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.queries.ways_in import invites_of, open_invite
from charforge.campaigns.services import invites
from charforge.core.errors import NotFound

routes = Routes("Invites")


@routes.get("invites/<token:code>/")
def read_invite(visitor: Visitor, code: str) -> Invitation:
    """See what an invite leads to, without using it"""
    campaign = open_invite(code).campaign
    return Invitation(
        campaign_name=campaign.name,
        ruleset_name=rules_of(campaign).name,
        approve_joins=campaign.approve_joins,
    )


@routes.post("invites/<token:code>/", status=201)
def join(visitor: Visitor, code: str, params: inputs.JoinInput) -> TakenSeat:
    """Take a player's seat

    While its `status` is `waiting`, its key gets 403 until a GM approves it.
    """
    seat, key = visitor.take_seat(lambda: invites.join(code, params))
    return {**seat_body(seat), **personal_link(visitor.request, key)}


@routes.get(CAMPAIGN + "invites/")
def list_invites(member: Member) -> Listing[InviteBody]:
    """List the open invites (GM)"""
    return whole(invite_body(member.request, each) for each in invites_of(member.seat))


@routes.post(CAMPAIGN + "invites/", status=201)
def create_invite(member: Member, params: inputs.NewInviteInput) -> InviteBody:
    """Replace the standing invite, or make a single-use one (GM)"""
    code = member.do(invites.new_invite, params)
    for invite in invites_of(member.seat):
        if invite.code == code:
            return invite_body(member.request, invite)
    raise NotFound("The invite that this made has since been closed or used.")


@routes.delete(CAMPAIGN + "invites/<token:code>/")
def close_invite(member: Member, code: str) -> None:
    """Close an invite (GM)"""
    member.do(invites.close_invite, code)
