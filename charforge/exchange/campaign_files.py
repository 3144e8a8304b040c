"""A whole campaign as a JSON file, out and in."""

from collections import defaultdict

from django.db import transaction

from charforge.campaigns.access import require_gm
from charforge.campaigns.lifecycle import add_campaign
from charforge.campaigns.models import Adventure, Campaign, Invite, Seat
from charforge.campaigns.rulebook import adopt_rules, rules_of
from charforge.characters.models import Character, Entry
from charforge.downloads import JsonFile
from charforge.exchange.files import reading, schema
from charforge.exchange.files.records import (
    character_records,
    entry_records,
    records,
    standing_still,
)
from charforge.exchange.files.schema import CAMPAIGN_FILE, CampaignFile
from charforge.exchange.files.storing import Arrivals, columns
from charforge.exchange.files.vetting_campaigns import first_gm, require_sound_campaign


def export_campaign(seat: Seat) -> JsonFile:
    require_gm(seat, "export the campaign")
    return campaign_file(seat.campaign)


def campaign_file(campaign: Campaign) -> JsonFile:
    with standing_still(campaign) as (current, log):
        file = CampaignFile(
            format=schema.CAMPAIGN_FORMAT,
            version=schema.VERSION,
            campaign=records(schema.CampaignRecord, Campaign.objects.filter(pk=current.pk))[0],
            rules=rules_of(current),
            adventures=records(schema.AdventureRecord, current.adventures.all()),
            seats=records(schema.SeatRecord, current.seats.all()),
            characters=character_records(schema.SeatedCharacter, current.characters.all()),
            entries=[],
        )
    file["entries"] = entry_records(log)
    return JsonFile(current.name, CAMPAIGN_FILE.dump_json(file, warnings=False))


def read_campaign(content: object, *, any_size: bool = False) -> CampaignFile:
    """All the checking, with no database. Call it before the transaction that stores the file."""
    file = reading.read(CAMPAIGN_FILE, schema.CAMPAIGN_FORMAT, content, any_size)
    require_sound_campaign(file)
    return file


@transaction.atomic
def store_campaign(file: CampaignFile) -> Seat:
    """Returns the seat of its first GM."""
    campaign = add_campaign(**columns(file["campaign"]))
    adopt_rules(campaign, file["rules"])
    if not campaign.solo:
        Invite.objects.create(campaign=campaign)
    Adventure.objects.bulk_create(
        Adventure(campaign=campaign, **each) for each in file["adventures"]
    )
    seats = {each["id"]: Seat(campaign=campaign, **columns(each)) for each in file["seats"]}
    Seat.objects.bulk_create(seats.values())

    arrivals, called = Arrivals(campaign, seats), defaultdict(list)
    for each in file["characters"]:
        character = arrivals.add(each, seats[each["seat"]])
        if each["call"]:
            called[each["call"]].append(character.public_id)
    arrivals.store(file["entries"])
    for call, waiting in called.items():
        entry = Entry.objects.get(public_id=arrivals.entry_ids[call])
        Character.objects.filter(public_id__in=waiting).update(call=entry)
    return seats[first_gm(file)]
