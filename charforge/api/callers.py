"""Who is asking, and doing what they ask only once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Concatenate, ParamSpec
from urllib.parse import unquote

from django.db import transaction
from django.http import HttpRequest

from charforge.api.errors import HttpError
from charforge.campaigns import permissions
from charforge.campaigns.idempotency import (
    KEPT_FOR,
    KEYLESS_REPEATS_FOR,
    IdempotencyKey,
    idempotent,
)
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.seating import seat_now
from charforge.campaigns.queries.ways_in import seat_with_key
from charforge.campaigns.services import credentials
from charforge.campaigns.transactions import lock_campaign
from charforge.core.errors import AwaitingApproval, BadKey, NotFound
from charforge.core.inputs import Input
from charforge.core.proxies import client_address
from charforge.ratelimit.guards import RequestLimits

Arguments = ParamSpec("Arguments")

PASSPHRASE_HEADER = "Charforge-Passphrase"


@dataclass
class Visitor:
    """Whoever sends a request that needs no key."""

    request: HttpRequest
    params: Input

    def take_seat(self, action: Callable[[], Seat]) -> tuple[Seat, str]:
        """Returns the seat that the action makes, or made before, and a fresh key to it."""
        holder = f"{self.request.path} {client_address(self.request)}"
        with transaction.atomic():
            seat_id = idempotent(
                self._idempotency_key(holder, KEYLESS_REPEATS_FOR), lambda: action().public_id
            )
            # A repeat holds no lock by now, and a removal must not slip in before the key.
            lock_campaign(_seat_now(seat_id).campaign_id)
            seat = _seat_now(seat_id)
            with suppress(AwaitingApproval):
                permissions.admitted(seat)
            return seat, credentials.issue_key(seat)

    def _idempotency_key(self, holder: str, repeats_for: timedelta) -> IdempotencyKey | None:
        token = self.request.headers.get("Idempotency-Key")
        if not token:
            return None
        # To a PATCH, a null and a field left out can mean different things.
        params = self.params.model_dump_json(exclude_unset=True)
        asked = f"{self.request.method} {self.request.path} {params}"
        return IdempotencyKey(holder, token, asked, repeats_for)


@dataclass
class Member(Visitor):
    """Whoever sends the key to a seat."""

    seat: Seat

    def do(
        self,
        action: Callable[Concatenate[Seat, Arguments], str | None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> str:
        """Run a write, then reload the seat and its campaign so that the answer is current."""
        idempotency_key = self._idempotency_key(self.seat.public_id, KEPT_FOR)
        result = idempotent(idempotency_key, lambda: action(self.seat, *args, **kwargs))
        self.seat = _seat_now(self.seat.public_id)
        return result


def seat_of(request: HttpRequest, campaign_id: str | None, *, even_if_deleted: bool) -> Seat:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise HttpError(401, "This needs your key. Send it as “Authorization: Bearer KEY”.")
    seat = seat_with_key(key.strip())
    if seat is None:
        raise BadKey("This key does not work: it was revoked, or not copied whole.")
    if seat.status == Seat.Status.REMOVED:
        raise BadKey(permissions.removal_of(seat).detail)
    if campaign_id not in (None, seat.campaign.public_id):
        raise NotFound(permissions.NO_CAMPAIGN)
    return permissions.admitted(seat, even_if_deleted=even_if_deleted)


def offer_passphrase(limits: RequestLimits) -> None:
    # Percent-encoded, since a header can be trusted with ASCII only.
    limits.offer_passphrase(unquote(limits.request.headers.get(PASSPHRASE_HEADER, "")))


def _seat_now(seat_id: str) -> Seat:
    seat = seat_now(seat_id)
    if seat is None:
        raise NotFound(permissions.NO_CAMPAIGN)
    return seat
