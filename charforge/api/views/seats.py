from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.openapi import ignores_idempotency_key
from charforge.api.responses import Created, NoContent, Ok
from charforge.api.serializers.lists import Listing, whole
from charforge.api.serializers.seats import PersonalLink, SeatBody, personal_link, seat_body
from charforge.api.views.base import BaseCampaignViewSet, SeatedViewSet
from charforge.campaigns.inputs import AnswerRollRequestInput, ChangeSeatInput
from charforge.campaigns.queries.seating import roster, seat_in
from charforge.campaigns.services import allowances, seats


class OwnSeatViewSet(SeatedViewSet):
    @action(detail=False, url_path="seat")
    def read_own_seat(self, request: Request) -> Ok[SeatBody]:
        """Read your own seat, which names its campaign"""
        return Ok(seat_body(self.seat))

    @action(["post"], detail=False, url_path="seat/ask-for-roll")
    def ask_for_roll(self, request: Request) -> Ok[SeatBody]:
        """Ask the GM for another character roll"""
        self.perform(allowances.ask_for_roll)
        return Ok(seat_body(self.seat))

    @action(["post"], detail=False, url_path="seat/link-saved")
    def note_link_saved(self, request: Request) -> Ok[SeatBody]:
        """Stop the pages from urging you to save your personal link"""
        self.perform(seats.note_link_saved)
        return Ok(seat_body(self.seat))


class CampaignSeatViewSet(BaseCampaignViewSet):
    @action(detail=True, url_path="seats")
    def list_seats(self, request: Request) -> Ok[Listing[SeatBody]]:
        """List everyone who ever joined"""
        return Ok(whole(seat_body(each) for each in roster(self.seat)))


class SeatViewSet(SeatedViewSet):
    lookup_field = "seat"

    @extend_schema(operation_id="read_seat")
    def retrieve(self, request: Request, seat: str) -> Ok[SeatBody]:
        """Read a seat"""
        return Ok(seat_body(seat_in(self.seat.campaign, seat)))

    @extend_schema(operation_id="change_seat")
    def partial_update(self, request: Request, seat: str, params: ChangeSeatInput) -> Ok[SeatBody]:
        """Rename a seat, or change its role (GM, but for your own name)"""
        self.perform(seats.change_seat, seat, params)
        return self.retrieve(request, seat)

    @extend_schema(operation_id="remove_seat")
    def destroy(self, request: Request, seat: str) -> NoContent:
        """Remove a player, whose characters stay (GM)"""
        self.perform(seats.remove, seat)
        return NoContent()

    @action(["post"], detail=True, url_path="approve")
    def approve_seat(self, request: Request, seat: str) -> Ok[SeatBody]:
        """Let a waiting player in (GM)"""
        self.perform(seats.approve, seat)
        return self.retrieve(request, seat)

    @action(["post"], detail=True, url_path="grant-roll")
    def grant_roll(
        self, request: Request, seat: str, params: AnswerRollRequestInput
    ) -> Ok[SeatBody]:
        """Grant or decline another character roll (GM)"""
        self.perform(allowances.answer_roll_request, seat, params)
        return self.retrieve(request, seat)

    # A repeat would skip the permission check, and its record would hold the key.
    @ignores_idempotency_key
    @action(["post"], detail=True, url_path="personal-link")
    def new_personal_link(self, request: Request, seat: str) -> Created[PersonalLink]:
        """Replace all of a seat's keys with a new one (GM, but for your own)"""
        return Created(personal_link(request, seats.new_personal_link(self.seat, seat)))
