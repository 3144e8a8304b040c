from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.openapi import ignores_idempotency_key
from charforge.api.permissions import CostlyWorkThrottle, KnowsPassphrase
from charforge.api.responses import Attachment, Ok
from charforge.api.views.base import BaseCampaignViewSet, Founded, KeylessViewSet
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
from rolls.i18n import _
from rolls.ruleset import Ruleset
from rolls.ruleset.preview import Tryout, try_out


class HouseRulesViewSet(BaseCampaignViewSet):
    @action(["put"], detail=True, url_path="ruleset")
    def replace_rules(self, request: Request, params: ReplaceRulesInput) -> Ok[Ruleset]:
        """Replace the campaign's rules (GM)

        Skills that are left out are retired, and new ones are rolled for existing characters.
        """
        self.perform(rule_changes.change_rules, self.from_a_gm(params), params.version)
        return self.read_ruleset(request)

    @extend_schema(tags=["Rules"])
    @replace_rules.mapping.get
    def read_ruleset(self, request: Request) -> Ok[Ruleset]:
        """Read the campaign's own rules"""
        return Ok(rules_of(self.seat.campaign))

    @ignores_idempotency_key
    @action(["post"], detail=True, url_path="ruleset/preview")
    def preview_rules(self, request: Request, params: GivenRulesInput) -> Ok[Impact]:
        """See what other rules would change, and whom they would touch (GM)

        Stores nothing.
        """
        return Ok(rule_changes.preview_change(self.seat, self.from_a_gm(params)))

    @action(detail=True, url_path="ruleset/file")
    def download_rules(self, request: Request) -> Attachment[TomlFile]:
        """Download the campaign's rules as a file"""
        return Attachment(ruleset_files.download(self.seat.campaign))

    def from_a_gm(self, params: GivenRulesInput) -> Ruleset:
        require_gm(self.seat, refusal=_("Only a GM can change the rules."))
        return params.read()


class DraftRulesViewSet(KeylessViewSet):
    throttle_classes = (CostlyWorkThrottle,)

    @ignores_idempotency_key
    @action(["post"], detail=False, url_path="sample")
    def try_rules(self, request: Request, params: GivenRulesInput) -> Ok[Tryout]:
        """Roll a sample character under any rules, and work out their odds

        Stores nothing.
        """
        return Ok(try_out(params.read(), SERVER_DICE))

    @action(["post"], detail=False, url_path="campaign", permission_classes=[KnowsPassphrase])
    def create_campaign_from_rules(
        self, request: Request, params: CampaignFromRulesInput
    ) -> Founded:
        """Make a campaign with rules of your own, and take its GM's seat"""
        # First, since only rules that can be read can be written into an idempotency record.
        params.read()
        return self.founded(ruleset_files.start_campaign, params)
