from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.permissions import CostlyWorkThrottle, KnowsPassphrase
from charforge.api.responses import Attachment, Created
from charforge.api.serializers.characters import SheetBody
from charforge.api.views.base import (
    BaseCampaignViewSet,
    BaseCharacterViewSet,
    Founded,
    KeylessViewSet,
)
from charforge.core.downloads import CsvFile, JsonFile
from charforge.importexport import campaign_files, character_files
from charforge.importexport.character_files import WantedInput
from charforge.importexport.files import spreadsheets
from charforge.importexport.files.uploads import ExportedFileInput
from charforge.importexport.newcomers import staged_newcomer


class CampaignImportViewSet(KeylessViewSet):
    permission_classes = (KnowsPassphrase,)
    throttle_classes = (CostlyWorkThrottle,)

    @action(["post"], detail=False, url_path="import")
    def import_campaign(self, request: Request, params: ExportedFileInput) -> Founded:
        """Make a campaign from an exported one, and take its first GM's seat"""
        with params.body.file:
            return self.founded_staged(campaign_files.staged_campaign(params.body))


class CampaignFileViewSet(BaseCampaignViewSet):
    @action(detail=True, url_path="export")
    def export_campaign(self, request: Request) -> Attachment[JsonFile]:
        """Download the whole campaign (GM)

        It holds the rules, seats, characters and log, and no credentials.
        """
        return Attachment(campaign_files.export_campaign(self.seat))

    @action(["post"], detail=True, url_path="character-files")
    def import_character_file(
        self, request: Request, params: ExportedFileInput
    ) -> Created[SheetBody]:
        """Bring in an exported character with its log

        For a GM, or for a player where real dice are allowed, at the cost of a character roll.
        """
        with params.body.file:
            return Created(self.sheet(self.perform_staged(staged_newcomer(self.seat, params.body))))

    @action(detail=True, url_path="roster/csv")
    def export_roster(self, request: Request) -> Attachment[CsvFile]:
        """Download every character's numbers as CSV"""
        return Attachment(spreadsheets.roster(self.seat))

    @action(detail=True, url_path="log/csv")
    def export_campaign_log(self, request: Request) -> Attachment[CsvFile]:
        """Download the campaign's log as CSV"""
        return Attachment(spreadsheets.campaign_log(self.seat))


class CharacterFileViewSet(BaseCharacterViewSet):
    @action(detail=True, url_path="export")
    def export_character(
        self, request: Request, character: str, params: WantedInput
    ) -> Attachment[JsonFile]:
        """Download a character with its log"""
        file = character_files.export_character(self.seat, character, secrets=params.secrets)
        return Attachment(file)

    @action(detail=True, url_path="log/csv")
    def export_character_log(
        self, request: Request, character: str, params: WantedInput
    ) -> Attachment[CsvFile]:
        """Download a character's log as CSV"""
        return Attachment(spreadsheets.character_log(self.seat, character, secrets=params.secrets))
