"""Once means once: a double tap or a retry gets the first result again."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from charforge.campaigns.models import Receipt
from charforge.core.db.rows import insert
from charforge.core.tokens import digest
from rolls.errors import Problem, Refused

KEPT_FOR = timedelta(days=30)
# A repeat of a keyless request hands out a seat, so its token must not work for long.
KEYLESS_REPEATS_FOR = timedelta(minutes=10)


@dataclass(frozen=True)
class Ticket:
    """A one-time token, whose it is, and the request that it came with."""

    holder: str
    token: str
    request: str
    repeats_for: timedelta = KEPT_FOR


def once(ticket: Ticket | None, action: Callable[[], str | None]) -> str:
    """Run the action and keep the id that it returns, or return the id kept by an earlier run.

    A repeat is found by losing the race to store its receipt, which rolls back whatever it did.
    """
    if ticket is None:
        return action() or ""
    token_digest = digest(f"{ticket.holder}\n{ticket.token}")
    receipt = Receipt(token_digest=token_digest, request_digest=digest(ticket.request))
    try:
        with transaction.atomic():
            receipt.result = action() or ""
            insert([receipt])
    except (IntegrityError, Problem):
        first = Receipt.objects.filter(token_digest=token_digest).first()
        if first is None:
            raise
        return _repeated(ticket, first)
    return receipt.result


def _repeated(ticket: Ticket, first: Receipt) -> str:
    if first.request_digest != digest(ticket.request):
        raise Refused(
            "This form or Idempotency-Key was already used for something else, "
            "so nothing was done. Send it afresh if you mean it."
        )
    if first.at < timezone.now() - ticket.repeats_for:
        raise Refused("This was already done, too long ago to show its result again.")
    return first.result


def forget_old_receipts() -> None:
    Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
