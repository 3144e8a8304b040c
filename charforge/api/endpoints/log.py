from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, CHARACTER, ENTRY, Routes
from charforge.api.serializers.characters import past_sheet
from charforge.api.serializers.entries import EntryBody, entry_body, entry_list, log_page
from charforge.api.serializers.lists import Listing
from charforge.characters.inputs import LogFilter
from charforge.characters.queries import log
from charforge.characters.queries.progress import Progress, progress_of
from charforge.characters.queries.sheets import Numbers
from charforge.characters.queries.visibility import campaign_entries, find_character, find_entry

routes = Routes("Log")


@routes.get(CAMPAIGN + "log/")
def read_campaign_log(member: Member, params: LogFilter) -> Listing[EntryBody]:
    """Read the campaign's log, newest first"""
    return log_page(member.request, log.campaign_log(member.seat, params))


@routes.get(CHARACTER + "log/")
def read_character_log(member: Member, character: str, params: LogFilter) -> Listing[EntryBody]:
    """Read a character's log, newest first"""
    found = find_character(member.seat, character)
    return log_page(member.request, log.character_log(member.seat, found, params))


@routes.get(CHARACTER + "log/<token:entry>/sheet/")
def read_past_sheet(member: Member, character: str, entry: str) -> Numbers:
    """Read the sheet as it stood after an entry"""
    return past_sheet(member.seat, find_character(member.seat, character), entry)


@routes.get(CHARACTER + "progress/")
def read_progress(member: Member, character: str) -> Progress:
    """Read a character's scores over time, what they cost, and its luck"""
    return progress_of(find_character(member.seat, character))


@routes.get(ENTRY)
def read_entry(member: Member, entry: str) -> EntryBody:
    """Read one entry"""
    return entry_body(member.seat, entry)


@routes.get(ENTRY + "answers/")
def list_answers(member: Member, entry: str) -> Listing[EntryBody]:
    """List the entries that follow one up, such as the rolls of a party check"""
    entries = campaign_entries(member.seat)
    return entry_list(entries.filter(answers=find_entry(entries, entry)))
