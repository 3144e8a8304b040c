"""A whole campaign as a JSON file, out and in."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction

from charforge.campaigns.models import Adventure, Campaign, Invite, Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services.lifecycle import add_campaign
from charforge.campaigns.services.rulebook import adopt_rules
from charforge.characters.models import Character, Entry
from charforge.core.downloads import JsonFile
from charforge.importexport.files import reading, schema
from charforge.importexport.files.campaign_validation import first_gm, require_sound_campaign
from charforge.importexport.files.packing import Packed
from charforge.importexport.files.records import (
    character_records,
    entry_records,
    records,
    standing_still,
)
from charforge.importexport.files.schema import CampaignFile, CampaignHead
from charforge.importexport.files.storing import Arrivals, columns
from charforge.importexport.files.writing import written
from rolls.i18n import _


class ReadyCampaign(NamedTuple):
    """Checked, and with its rows built. It can be stored once."""

    head: CampaignHead
    seats: dict[str, Seat]
    arrivals: Arrivals


def export_campaign(seat: Seat) -> JsonFile:
    require_gm(seat, refusal=_("Only a GM can export the campaign."))
    return campaign_file(seat.campaign)


def campaign_file(campaign: Campaign) -> JsonFile:
    with standing_still(campaign) as (current, log):
        head = CampaignHead(
            format=schema.CAMPAIGN_FORMAT,
            version=schema.VERSION,
            campaign=records(schema.CampaignRecord, Campaign.objects.filter(pk=current.pk))[0],
            rules=rules_of(current),
            adventures=records(schema.AdventureRecord, current.adventures.all()),
            seats=records(schema.SeatRecord, current.seats.all()),
            characters=character_records(schema.SeatedCharacter, current.characters.all()),
        )
    return JsonFile(current.name, written(head, entry_records(log)))


def read_campaign(content: object, *, any_size: bool = False) -> ReadyCampaign:
    """All the work that needs no database. Call it before the transaction that stores the file."""
    file: CampaignFile = reading.read(schema.CAMPAIGN_FORMAT, content, any_size)
    require_sound_campaign(file)
    seats = {each["id"]: Seat(**columns(each)) for each in file["seats"]}
    arrivals = Arrivals(file["rules"], file["characters"], file["entries"], seats)
    # The rows take its place in memory.
    file["entries"] = Packed(())
    return ReadyCampaign(file, seats, arrivals)


@transaction.atomic
def store_campaign(ready: ReadyCampaign) -> Seat:
    """Returns the seat of its first GM."""
    head, seats, arrivals = ready
    campaign = add_campaign(**columns(head["campaign"]))
    adopt_rules(campaign, head["rules"])
    if not campaign.solo:
        Invite.objects.create(campaign=campaign)
    Adventure.objects.bulk_create(
        Adventure(campaign=campaign, **each) for each in head["adventures"]
    )
    for seat in seats.values():
        seat.campaign = campaign
    Seat.objects.bulk_create(seats.values())
    arrivals.store(campaign)
    _link_calls(head, arrivals)
    return seats[first_gm(head)]


def _link_calls(head: CampaignHead, arrivals: Arrivals) -> None:
    waiting = defaultdict(list)
    for each in head["characters"]:
        if each["call"]:
            waiting[each["call"]].append(arrivals.characters[each["id"]].pk)
    for call, characters in waiting.items():
        entry = Entry.objects.get(public_id=arrivals.log.new_ids[call])
        Character.objects.filter(pk__in=characters).update(call=entry)
