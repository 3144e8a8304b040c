from charforge.api.callers import Member, Visitor
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.campaigns import FoundedCampaign, founded_campaign
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.services import rule_changes
from charforge.characters.services.context import SERVER_DICE
from charforge.characters.services.rule_changes import Impact
from charforge.core.downloads import TomlFile
from charforge.importexport import ruleset_files
from charforge.importexport.ruleset_files import (
    CampaignFromRulesInput,
    GivenRulesInput,
    ReplaceRulesInput,
)
from rolls.ruleset import Ruleset
from rolls.ruleset.preview import Tryout, try_out

routes = Routes("House rules")


def _from_a_gm(member: Member, params: GivenRulesInput) -> Ruleset:
    require_gm(member.seat, "change the rules")
    return params.read()


@routes.post(CAMPAIGN + "ruleset/preview/", repeatable=False)
def preview_rules(member: Member, params: GivenRulesInput) -> Impact:
    """See what other rules would change, and whom they would touch (GM)

    Stores nothing.
    """
    return rule_changes.preview_change(member.seat, _from_a_gm(member, params))


@routes.put(CAMPAIGN + "ruleset/")
def replace_rules(member: Member, params: ReplaceRulesInput) -> Ruleset:
    """Replace the campaign's rules (GM)

    Skills that are left out are retired, and new ones are rolled for existing characters.
    """
    member.do(rule_changes.change_rules, _from_a_gm(member, params), params.version)
    return rules_of(member.seat.campaign)


@routes.get(CAMPAIGN + "ruleset/file/")
def download_rules(member: Member) -> TomlFile:
    """Download the campaign's rules as a file"""
    return ruleset_files.download(member.seat.campaign)


@routes.post("rulesets/draft/sample/", repeatable=False, costly=True)
def try_rules(visitor: Visitor, params: GivenRulesInput) -> Tryout:
    """Roll a sample character under any rules, and work out their odds

    Stores nothing.
    """
    return try_out(params.read(), SERVER_DICE)


@routes.post("rulesets/draft/campaign/", status=201, founds=True, costly=True)
def create_campaign_from_rules(visitor: Visitor, params: CampaignFromRulesInput) -> FoundedCampaign:
    """Make a campaign with rules of your own, and take its GM's seat"""
    # First, since only rules that can be read can be written into an idempotency record.
    params.read()
    gm, key = visitor.take_seat(lambda: ruleset_files.start_campaign(params))
    return founded_campaign(visitor.request, gm, key)
