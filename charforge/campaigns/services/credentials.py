"""Keys, and the browsers that hold them."""

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from charforge.campaigns.models import Credential, Receipt, Seat
from charforge.campaigns.permissions import lock, still_held
from charforge.core.db.prepared import prepared
from charforge.core.errors import DeadLink, NotFound
from charforge.core.tokens import derived_secret, digest, new_id, new_secret

DEAD_LINK = (
    "This personal link does not work: it was replaced, or not copied whole. "
    "A GM can make you a new one."
)
_REMOVED = Q(status=Seat.Status.REMOVED)
_MAY_KNOW_OF_IT = Q(campaign__characters__hidden=False) | Q(is_gm=True, status=Seat.Status.SEATED)


def seat_with_key(key: str) -> Seat | None:
    """It may have been removed: see `access.admitted`."""
    return next(iter(_keyed(digest(key))), None)


@prepared
def _keyed(key_digest: str) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign").filter(credentials__key_digest=key_digest)


def seats_of_browser(browser: str) -> QuerySet[Seat]:
    return _held(digest(browser)).exclude(_REMOVED)


def seat_of_browser(browser: str, **where: str | int) -> Seat | None:
    """It may have been removed: see `access.admitted`."""
    return next(iter(_in_use(digest(browser), *where.values(), lookups=tuple(where))), None)


def _held(browser_digest: str) -> QuerySet[Seat]:
    """Of two seats in one campaign, the one in use is first: the last claimed, unless removed."""
    held = Seat.objects.filter(credentials__browser_digest=browser_digest)
    removed_last = Case(When(_REMOVED, then=1), default=0)
    return held.select_related("campaign").order_by(removed_last, "-credentials__claimed_at")


@prepared
def _in_use(browser_digest: str, *values: str | int, lookups: tuple[str, ...]) -> QuerySet[Seat]:
    where = Q(**dict(zip(lookups, values, strict=True)))
    if "campaign__characters__public_id" in lookups:
        # A hidden character leads to no seat, so no answer can tell it from an unknown one.
        where &= _MAY_KNOW_OF_IT
    return _held(browser_digest).filter(where)[:1]


def issue_key(seat: Seat, key: str = "") -> str:
    key = key or new_secret()
    Credential.objects.create(seat=seat, key_digest=digest(key))
    return key


def hand_to_browser(seat: Seat, browser: str) -> str:
    held = Credential.objects.filter(seat=seat, browser_digest=digest(browser))
    if held.update(claimed_at=timezone.now()):
        return key_of_browser(seat, browser)
    salt = new_id()
    key = derived_secret(browser, salt)
    Credential.objects.create(
        seat=seat, key_digest=digest(key), browser_digest=digest(browser), salt=salt
    )
    return key


def key_of_browser(seat: Seat, browser: str) -> str:
    salts = _salts(seat.pk, digest(browser))
    if not salts:
        raise NotFound(DEAD_LINK)
    return derived_secret(browser, salts[0])


@prepared
def _salts(seat: int, browser_digest: str) -> QuerySet[Credential, str]:
    held = Credential.objects.filter(seat=seat, browser_digest=browser_digest)
    return held.values_list("salt", flat=True)


def seat_to_claim(key: str) -> Seat:
    seat = seat_with_key(key)
    if seat is None:
        raise DeadLink(DEAD_LINK)
    return still_held(seat)


@transaction.atomic
def claim(key: str, browser: str) -> Seat:
    lock(seat_to_claim(key).campaign_id)
    # Asked again under the lock, so that a key revoked meanwhile lets nobody in.
    seat = seat_to_claim(key)
    hand_to_browser(seat, browser)
    Seat.objects.filter(pk=seat.pk).update(link_saved=True)
    return seat


def revoke_all(seat: Seat) -> None:
    """Kill every key to the seat, and sign out every browser."""
    seat.credentials.all().delete()
    # Repeating the request that made the seat would otherwise earn a fresh key.
    Receipt.objects.filter(result=seat.public_id).delete()
