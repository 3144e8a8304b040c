"""Storing an import in short transactions, where nobody can reach it until the last.

Its rows hang from a campaign that is deleted and has no rules. Each transaction puts off that
campaign's purge a little, so housekeeping removes only what a killed import left.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import Error, transaction
from django.db.models import QuerySet
from django.utils import timezone

from charforge.campaigns.models import UNFINISHED, Campaign
from charforge.campaigns.services import lifecycle
from charforge.importexport.files.room import require_disk_for
from charforge.ratelimit import guards
from rolls.errors import Refused
from rolls.i18n import _

LEASE = timedelta(minutes=10)


class Stage:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @contextmanager
    def step(self) -> Iterator[None]:
        """One transaction. Prepare its rows first: other writers get their turn meanwhile."""
        undue = _row_of(self.campaign).filter(deleted_at__gt=timezone.now() - lifecycle.GRACE)
        with transaction.atomic():
            if not undue.update(deleted_at=_due_after_lease()):
                raise Refused(_("The import stalled, so nothing was stored. Send the file again."))
            yield


@contextmanager
def staging(size: int, *, founds: bool) -> Iterator[Stage]:
    """Call outside any transaction. Unless the campaign is finished by the end, it is purged."""
    require_disk_for(size)
    with transaction.atomic():
        campaign = lifecycle.add_campaign(
            founds=founds, deleted_at=_due_after_lease(), **UNFINISHED
        )
        guards.guard_import(size)
    try:
        yield Stage(campaign)
    finally:
        # If the database is out, housekeeping does it.
        with suppress(Error):
            if _row_of(campaign).exists():
                lifecycle.purge(campaign.pk)


def _row_of(campaign: Campaign) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign.pk, **UNFINISHED)


def _due_after_lease() -> datetime:
    return timezone.now() - lifecycle.GRACE + LEASE
