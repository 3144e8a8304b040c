"""The gates that the domain passes on behalf of whoever sent the request in hand.

Every page and endpoint runs inside `visiting`, so none can leave a gate out. A command has no
visit, and finds them all open.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from ipaddress import ip_network

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from charforge.core.errors import BadKey, NeedsPassphrase, TooFast
from charforge.core.proxies import client_address
from charforge.ratelimit import counters, passphrase

_NONE_GIVEN = "Making a campaign here needs a passphrase."


@dataclass
class Visit:
    request: HttpRequest
    knows_passphrase: bool = False
    # Kept here, since a page may answer a refusal in any of its forms.
    retry_after: int | None = None

    def spend(self, limit: counters.Limit, seat_id: str = "") -> None:
        if not settings.RATE_LIMITS:
            return
        try:
            counters.spend(limit, seat_id or _network(client_address(self.request)))
        except TooFast as refusal:
            self.retry_after = refusal.seconds
            raise

    def offer_passphrase(self, offered: str) -> None:
        """Call outside any transaction, or a wrong guess would be rolled back uncounted."""
        if not passphrase.is_set():
            return
        if not offered.strip():
            raise NeedsPassphrase(_NONE_GIVEN)
        with transaction.atomic():
            # Before comparing: past the limit, the right guess must look like any other.
            self.spend(counters.GUESSING)
            self.knows_passphrase = passphrase.matches(offered)
            transaction.set_rollback(self.knows_passphrase)
        if not self.knows_passphrase:
            raise NeedsPassphrase("That is not the passphrase.")

    def start_costly_work(self) -> None:
        """Call outside any transaction: work that ends in a refusal has cost as much."""
        self.spend(counters.WORKING)


_current: ContextVar[Visit | None] = ContextVar("visit", default=None)


@contextmanager
def visiting(visit: Visit) -> Iterator[None]:
    token = _current.set(visit)
    try:
        yield
    except BadKey:
        # Only once a key has failed, so that a good one costs nothing and always works.
        visit.spend(counters.BAD_KEYS)
        raise
    finally:
        _current.reset(token)


def pass_to_found() -> None:
    if visit := _current.get():
        if passphrase.is_set() and not visit.knows_passphrase:
            raise NeedsPassphrase(_NONE_GIVEN)
        visit.spend(counters.FOUNDING)


def pass_to_join() -> None:
    if visit := _current.get():
        visit.spend(counters.JOINING)


def pass_to_write(seat_id: str) -> None:
    if visit := _current.get():
        visit.spend(counters.WRITING, seat_id)


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    if ":" not in address:
        return address
    return str(ip_network((address.partition("%")[0], 64), strict=False))
