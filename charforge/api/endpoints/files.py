from charforge.api.callers import Member, Visitor
from charforge.api.routes import CAMPAIGN, CHARACTER, Routes
from charforge.api.serializers.campaigns import FoundedCampaign, founded_campaign
from charforge.api.serializers.characters import SheetBody, sheet_body
from charforge.campaigns.permissions import require_may_bring_in
from charforge.characters.queries.visibility import find_character
from charforge.core.downloads import CsvFile, JsonFile
from charforge.importexport import campaign_files, character_files
from charforge.importexport.character_files import WantedInput
from charforge.importexport.files import spreadsheets
from charforge.importexport.files.uploads import ExportedFileInput
from charforge.importexport.newcomers import newcomer, store_newcomer

routes = Routes("Files")


@routes.get(CAMPAIGN + "export/")
def export_campaign(member: Member) -> JsonFile:
    """Download the whole campaign (GM)

    It holds the rules, seats, characters and log, and no credentials.
    """
    return campaign_files.export_campaign(member.seat)


@routes.post("campaigns/import/", status=201, founds=True, costly=True)
def import_campaign(visitor: Visitor, params: ExportedFileInput) -> FoundedCampaign:
    """Make a campaign from an exported one, and take its first GM's seat"""
    ready = campaign_files.read_campaign(params.content)
    gm, key = visitor.take_seat(lambda: campaign_files.store_campaign(ready))
    return founded_campaign(visitor.request, gm, key)


@routes.get(CHARACTER + "export/")
def export_character(member: Member, character: str, params: WantedInput) -> JsonFile:
    """Download a character with its log"""
    return character_files.export_character(member.seat, character, secrets=params.secrets)


@routes.post(CAMPAIGN + "character-files/", status=201)
def import_character_file(member: Member, params: ExportedFileInput) -> SheetBody:
    """Bring in an exported character with its log

    For a GM, or for a player where real dice are allowed, at the cost of a character roll.
    """
    require_may_bring_in(member.seat)
    file = character_files.read_character(params.content)
    made = member.do(store_newcomer, newcomer(member.seat, file))
    return sheet_body(member.request, member.seat, find_character(member.seat, made))


@routes.get(CAMPAIGN + "roster/csv/")
def export_roster(member: Member) -> CsvFile:
    """Download every character's numbers as CSV"""
    return spreadsheets.roster(member.seat)


@routes.get(CAMPAIGN + "log/csv/")
def export_campaign_log(member: Member) -> CsvFile:
    """Download the campaign's log as CSV"""
    return spreadsheets.campaign_log(member.seat)


@routes.get(CHARACTER + "log/csv/")
def export_character_log(member: Member, character: str, params: WantedInput) -> CsvFile:
    """Download a character's log as CSV"""
    return spreadsheets.character_log(member.seat, character, secrets=params.secrets)
