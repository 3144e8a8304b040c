"""Keys, and the browsers that hold them."""

from django.db import transaction
from django.utils import timezone

from charforge.campaigns.idempotency import forget_taking_of
from charforge.campaigns.models import Credential, Seat
from charforge.campaigns.queries.ways_in import key_of_browser, seat_to_claim
from charforge.campaigns.transactions import lock_campaign
from charforge.core.tokens import derived_secret, digest, new_id, new_secret


def issue_key(seat: Seat, seat_key: str = "") -> str:
    seat_key = seat_key or new_secret()
    Credential.objects.create(seat=seat, key_digest=digest(seat_key))
    return seat_key


def hand_to_browser(seat: Seat, browser: str) -> str:
    held = Credential.objects.filter(seat=seat, browser_digest=digest(browser))
    if held.update(claimed_at=timezone.now()):
        return key_of_browser(seat, browser)
    salt = new_id()
    seat_key = derived_secret(browser, salt)
    Credential.objects.create(
        seat=seat, key_digest=digest(seat_key), browser_digest=digest(browser), salt=salt
    )
    return seat_key


@transaction.atomic
def claim(seat_key: str, browser: str) -> Seat:
    lock_campaign(seat_to_claim(seat_key).campaign_id)
    # Asked again under the lock, so that a key revoked meanwhile lets nobody in.
    seat = seat_to_claim(seat_key)
    hand_to_browser(seat, browser)
    Seat.objects.filter(pk=seat.pk).update(link_saved=True)
    return seat


def revoke_all(seat: Seat) -> None:
    """Kill every key to the seat, and sign out every browser."""
    seat.credentials.all().delete()
    forget_taking_of(seat.public_id)
