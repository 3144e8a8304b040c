"""Who may read a campaign, and the door that every write goes through."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from charforge.campaigns.models import Campaign, Seat
from charforge.core.db.prepared import PreparedUpdate, Update, prepared
from charforge.core.errors import AwaitingApproval, Forbidden, NotFound, TurnedAway
from charforge.ratelimit import guards
from rolls.errors import Refused

NO_CAMPAIGN = "There is no such campaign, or you have no seat in it."
NOT_YOURS = "There is no such campaign or character, or it is not yours to see."


class CampaignDeleted(NotFound):
    """For a GM, who can bring it back."""

    def __init__(self, campaign_id: str) -> None:
        super().__init__("This campaign was deleted. A GM can bring it back for 30 days.")
        self.campaign_id = campaign_id


def removal_of(seat: Seat) -> TurnedAway:
    if seat.refused:
        return TurnedAway("Not let in", "A GM declined your request for a seat.")
    return TurnedAway("No longer seated", "A GM removed you from this campaign.")


def require_undeleted(campaign: Campaign) -> None:
    if campaign.deleted_at:
        raise TurnedAway("Deleted", "This campaign was deleted. Only its GMs can bring it back.")


def still_held(seat: Seat | None) -> Seat:
    """It may yet be waiting, or be a GM's in a deleted campaign."""
    if seat is None:
        raise NotFound(NOT_YOURS)
    if seat.status == Seat.Status.REMOVED:
        raise removal_of(seat)
    if not seat.is_gm:
        require_undeleted(seat.campaign)
    return seat


def admitted(seat: Seat | None, *, even_if_deleted: bool = False) -> Seat:
    seat = still_held(seat)
    if seat.campaign.deleted_at and not even_if_deleted:
        raise CampaignDeleted(seat.campaign.public_id)
    if seat.status == Seat.Status.WAITING:
        raise AwaitingApproval("A GM has yet to let you in.")
    return seat


def require_gm(seat: Seat, to: str) -> None:
    if not seat.is_gm:
        raise Forbidden(f"Only a GM can {to}.")


def require_open(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refused("This campaign is archived. A GM can reopen it in its settings.")


def revision_for(seat: Seat) -> int:
    return seat.campaign.gm_revision if seat.is_gm else seat.campaign.revision


@PreparedUpdate
def lock(campaign_id: int) -> Update:
    """Move the revisions on. The row lock that this takes queues the campaign's writers."""
    steps = {"revision": F("revision") + 1, "gm_revision": F("gm_revision") + 1}
    return Campaign.objects.filter(pk=campaign_id), steps


def seat_now(seat_id: str) -> Seat | None:
    """The seat and its campaign, read afresh."""
    return next(iter(_seat(seat_id)), None)


@prepared
def _seat(seat_id: str) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign").filter(public_id=seat_id)


def keep_from_players(campaign: Campaign) -> None:
    """Take back the step that `lock` gave the players' revision, before anyone can see it."""
    Campaign.objects.filter(pk=campaign.pk).update(revision=campaign.revision - 1)


@contextmanager
def writing(
    seat: Seat, *, gm_to: str = "", even_if_archived: bool = False, even_if_deleted: bool = False
) -> Iterator[Seat]:
    """One transaction, alone in its campaign. Yields the seat and campaign as they are now."""
    with transaction.atomic():
        lock(seat.campaign_id)
        current = admitted(seat_now(seat.public_id), even_if_deleted=even_if_deleted)
        if gm_to:
            require_gm(current, gm_to)
        if not even_if_archived:
            require_open(current.campaign)
        guards.pass_to_write(current.public_id)
        yield current
