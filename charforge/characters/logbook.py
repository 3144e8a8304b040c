"""Reading the log, a page at a time, newest first."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from typing_extensions import TypedDict

from charforge.campaigns.models import Campaign, Seat
from charforge.characters.finding import campaign_entries, character_entries, span_of, standing
from charforge.characters.kinds import ATTEMPTS, Kind
from charforge.characters.ledger import BEFORE_ARRIVAL
from charforge.characters.models import Character, Entry, Mention
from charforge.characters.orders import LogFilter
from rolls.dice import Source
from rolls.errors import BadInput
from rolls.outcome import Roll

PAGE_SIZE = 30
_EVERY_ROW = (1, BigIntegerField.MAX_BIGINT)


class EntryRow(TypedDict):
    id: int
    public_id: str
    kind: str
    at: datetime
    actor: str
    by_gm: bool
    adventure: int
    source: Source
    secret: bool
    imported: bool
    target: str
    summary: str
    note: str
    reason: str
    rolls: list[Roll]
    detail: dict[str, Any]
    character_name: str
    character_public_id: str | None
    undone_by_id: str | None
    # An attack with no armour class, that nobody has yet marked, rolled again or undone.
    undecided: bool


class Page(NamedTuple):
    entries: list[EntryRow]
    cursor: str | None


_JOINED = {
    "character_public_id": F("character__public_id"),
    "undone_by_id": F("undone_by__public_id"),
}
_COLUMNS = [column for column in EntryRow.__annotations__ if column not in (*_JOINED, "undecided")]


def rows(entries: QuerySet[Entry]) -> list[EntryRow]:
    found = cast(list[EntryRow], list(entries.values(*_COLUMNS, **_JOINED)))
    undecided = {
        row["id"]
        for row in found
        if row["kind"] in ATTEMPTS
        and row["rolls"][0]["success"] is None
        and not row["undone_by_id"]
    }
    if undecided:
        follow_ups = standing(Entry.objects.filter(answers__in=undecided))
        undecided -= set(follow_ups.values_list("answers", flat=True))
    for row in found:
        row["undecided"] = row["id"] in undecided
    return found


def latest(entries: QuerySet[Entry], count: int) -> list[EntryRow]:
    return rows(entries.order_by("-pk")[:count])


def campaign_log(seat: Seat, wanted: LogFilter) -> Page:
    if wanted.target:
        raise BadInput("Only a character's log can be narrowed to one score.", "target")
    entries = campaign_entries(seat)
    narrowed = entries.filter(_topic(wanted), pk__range=_window(entries, seat.campaign_id, wanted))
    return _paged(latest(narrowed, PAGE_SIZE + 1))


def character_log(reader: Seat | None, character: Character, wanted: LogFilter) -> Page:
    entries = character_entries(reader, character)
    if wanted.adventure == BEFORE_ARRIVAL:
        entries = entries.filter(adventure=BEFORE_ARRIVAL)
    elif wanted.adventure:
        # What it brought with it was stored inside the span of the adventure that it came in.
        entries = entries.exclude(adventure=BEFORE_ARRIVAL)
    window = _window(entries, character.campaign_id, wanted)
    narrowed = entries.filter(_topic(wanted), pk__range=window)
    if not wanted.target:
        return _paged(latest(narrowed, PAGE_SIZE + 1))
    mentions = Mention.objects.filter(
        _topic(wanted),
        Exists(entries.filter(pk=OuterRef("entry"))),
        character=character.pk,
        key=wanted.target,
        entry__pk__range=window,
    )
    newest = mentions.order_by("-entry").values("entry")[: PAGE_SIZE + 1]
    found = latest(Entry.objects.filter(pk__in=newest), PAGE_SIZE + 1)
    if len(found) <= PAGE_SIZE:
        found += _creation_of(narrowed, wanted.target)
    return _paged(found)


def adventure_titles(campaign: Campaign, entries: list[EntryRow]) -> Mapping[int, str]:
    """Those of the entries' adventures that have ended."""
    ended = {entry["adventure"] for entry in entries} - {campaign.adventure}
    return dict(campaign.adventures.filter(number__in=ended).values_list("number", "title"))


def _creation_of(entries: QuerySet[Entry], key: str) -> list[EntryRow]:
    found = rows(entries.filter(kind=Kind.CREATION))
    return [row for row in found if any(field == key for field, _, _ in row["detail"]["sheet"])]


def _topic(wanted: LogFilter) -> Q:
    """Fits entries and mentions alike."""
    if wanted.kind:
        return Q(kind=wanted.kind)
    return Q(advancement=True) if wanted.show == "advancement" else Q()


def _window(entries: QuerySet[Entry], campaign_id: int, wanted: LogFilter) -> tuple[int, int]:
    """The row numbers that the adventure and the cursor leave."""
    first, last = _EVERY_ROW if wanted.adventure is None else span_of(campaign_id, wanted.adventure)
    if not wanted.cursor:
        return first, last
    # A cursor is an entry's random id: a row number would let players count secret rolls.
    start = entries.filter(public_id=wanted.cursor).values_list("pk", flat=True).first()
    if start is None:
        raise BadInput("That cursor is not a place in this log.", "cursor")
    return first, min(last, start - 1)


def _paged(found: list[EntryRow]) -> Page:
    more = len(found) > PAGE_SIZE
    return Page(found[:PAGE_SIZE], found[PAGE_SIZE - 1]["public_id"] if more else None)
