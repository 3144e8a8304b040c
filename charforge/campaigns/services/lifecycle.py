"""A campaign from its creation to its purge."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from charforge.campaigns.inputs import Archive, DeleteCampaign, NewCampaign
from charforge.campaigns.models import Campaign, Invite, Seat
from charforge.campaigns.services.rulebook import adopt_rules
from charforge.campaigns.transactions import writing
from charforge.ratelimit import guards
from rolls import presets
from rolls.errors import BadInput, Refused
from rolls.ruleset import Ruleset

GRACE = timedelta(days=30)


@transaction.atomic
def create_campaign(
    order: NewCampaign, *, solo: bool = False, rules: Ruleset | None = None
) -> Seat:
    """Returns the GM's seat. Given `rules` take the place of the order's preset."""
    start = rules or presets.preset(order.ruleset)
    rules = presets.varied(start, order.generation, order.check, order.ties, order.ways())
    campaign = add_campaign(
        name=order.name,
        solo=solo,
        table_dice=order.table_dice,
        approve_joins=order.approve_joins,
        rolls_per_player=order.rolls_per_player,
    )
    adopt_rules(campaign, rules)
    if not solo:
        Invite.objects.create(campaign=campaign)
    return Seat.objects.create(campaign=campaign, name=order.gm_name, is_gm=True)


def add_campaign(**columns: Any) -> Campaign:
    """Every campaign begins here, made or imported, so none gets past the host's passphrase."""
    guards.pass_to_found()
    return Campaign.objects.create(**columns)


def archive(seat: Seat, order: Archive) -> None:
    with writing(seat, gm_to="archive or reopen a campaign", even_if_archived=True) as gm:
        gm.campaign.archived = order.archived
        gm.campaign.save(update_fields=["archived"])


def delete(seat: Seat, order: DeleteCampaign) -> None:
    with writing(seat, gm_to="delete a campaign", even_if_archived=True) as gm:
        if order.name.casefold() != gm.campaign.name.casefold():
            raise BadInput(f"To delete it, type its name: {gm.campaign.name}", "name")
        gm.campaign.deleted_at = timezone.now()
        gm.campaign.save(update_fields=["deleted_at"])


def restore(seat: Seat) -> None:
    with writing(seat, gm_to="restore it", even_if_archived=True, even_if_deleted=True) as gm:
        deadline = purge_time(gm.campaign)
        if deadline is None:
            raise Refused("This campaign is not deleted.")
        if deadline < timezone.now():
            raise Refused(f"It was deleted over {GRACE.days} days ago, and cannot come back.")
        gm.campaign.deleted_at = None
        gm.campaign.save(update_fields=["deleted_at"])


def purge_time(campaign: Campaign) -> datetime | None:
    return campaign.deleted_at + GRACE if campaign.deleted_at else None


def purge_deleted() -> None:
    for campaign in Campaign.objects.filter(deleted_at__lt=timezone.now() - GRACE):
        campaign.delete()
