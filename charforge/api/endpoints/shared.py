from charforge.api.callers import Visitor
from charforge.api.routes import Routes
from charforge.api.serializers.characters import SheetBody, past_sheet, sheet_body
from charforge.api.serializers.entries import EntryBody, log_page
from charforge.api.serializers.lists import Listing
from charforge.characters.inputs import LogFilter
from charforge.characters.queries.log import character_log
from charforge.characters.queries.progress import Progress, progress_of
from charforge.characters.queries.sheets import Numbers
from charforge.characters.queries.visibility import shared_character

SHARED = "shared/<token:code>/"

routes = Routes("Shared sheets")


@routes.get(SHARED)
def read_shared_sheet(visitor: Visitor, code: str) -> SheetBody:
    """Read a shared sheet"""
    return sheet_body(visitor.request, None, shared_character(code))


@routes.get(SHARED + "log/")
def read_shared_log(visitor: Visitor, code: str, params: LogFilter) -> Listing[EntryBody]:
    """Read its log, newest first"""
    return log_page(visitor.request, character_log(None, shared_character(code), params))


@routes.get(SHARED + "log/<token:entry>/sheet/")
def read_shared_past_sheet(visitor: Visitor, code: str, entry: str) -> Numbers:
    """Read it as it stood after an entry"""
    return past_sheet(None, shared_character(code), entry)


@routes.get(SHARED + "progress/")
def read_shared_progress(visitor: Visitor, code: str) -> Progress:
    """Read its scores over time, what they cost, and its luck"""
    return progress_of(shared_character(code))
