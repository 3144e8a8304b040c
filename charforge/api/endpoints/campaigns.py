from pydantic import Field

from charforge.api.callers import Member, Visitor
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.campaigns import (
    CampaignBody,
    FoundedCampaign,
    Revision,
    SoloCampaign,
    campaign_body,
    founded_campaign,
)
from charforge.api.serializers.characters import sheet_body
from charforge.campaigns import inputs
from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import revision_for
from charforge.campaigns.services import lifecycle
from charforge.characters.queries.visibility import visible_characters
from charforge.characters.services import campaign_settings, creation
from charforge.core.inputs import Count, Input

routes = Routes("Campaigns")


class PollInput(Input):
    since: Count | None = Field(None, description="The revision that you last saw.")


@routes.post("campaigns/", status=201, founds=True)
def create_campaign(visitor: Visitor, params: inputs.NewCampaignInput) -> FoundedCampaign:
    """Make a campaign, and take its GM's seat"""
    gm, key = visitor.take_seat(lambda: lifecycle.create_campaign(params))
    return founded_campaign(visitor.request, gm, key)


@routes.post("solo/", status=201, founds=True)
def roll_solo(visitor: Visitor) -> SoloCampaign:
    """Roll one character now, in a new campaign of your own"""
    gm, key = visitor.take_seat(_solo_seat)
    character = sheet_body(visitor.request, gm, visible_characters(gm)[0])
    return {**founded_campaign(visitor.request, gm, key), "character": character}


def _solo_seat() -> Seat:
    return Seat.objects.get(characters__public_id=creation.roll_solo(None))


@routes.get(CAMPAIGN)
def read_campaign(member: Member) -> CampaignBody:
    """Read the campaign and its settings"""
    return campaign_body(member.request, member.seat)


@routes.patch(CAMPAIGN)
def change_settings(member: Member, params: inputs.ChangeSettingsInput) -> CampaignBody:
    """Change the settings (GM)"""
    member.do(campaign_settings.change_settings, params)
    return read_campaign(member)


@routes.get(CAMPAIGN + "revision/")
def poll(member: Member, params: PollInput) -> Revision | None:
    """Ask whether anything has changed

    Answers 204 while the revision is still `since`.
    """
    revision = revision_for(member.seat)
    return None if revision == params.since else Revision(revision=revision)


@routes.post(CAMPAIGN + "archive/")
def archive(member: Member, params: inputs.ArchiveInput) -> CampaignBody:
    """Archive or reopen the campaign (GM)"""
    member.do(lifecycle.archive, params)
    return read_campaign(member)


# Open to a deleted campaign so that a repeat gets its answer. The action refuses anything more.
@routes.post(CAMPAIGN + "delete/", even_if_deleted=True)
def delete_campaign(member: Member, params: inputs.DeleteCampaignInput) -> CampaignBody:
    """Delete the campaign (GM)

    Any of its GMs can restore it until `purge_at`.
    """
    member.do(lifecycle.delete, params)
    return read_campaign(member)


@routes.post(CAMPAIGN + "restore/", even_if_deleted=True)
def restore_campaign(member: Member) -> CampaignBody:
    """Bring a deleted campaign back (GM)"""
    member.do(lifecycle.restore)
    return read_campaign(member)
