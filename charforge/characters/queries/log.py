"""Reading the log, a page at a time, newest first."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from typing_extensions import TypedDict

from charforge.campaigns.models import Adventure, Campaign, Seat
from charforge.characters import words
from charforge.characters.inputs import LogFilter
from charforge.characters.kinds import ATTEMPTS, Kind
from charforge.characters.models import BEFORE_ARRIVAL, Character, Entry, Mention
from charforge.characters.queries import veil
from charforge.characters.queries.visibility import (
    NO_ENTRY,
    Log,
    own_log,
    span_of,
    standing,
    table_log,
)
from charforge.core.db.prepared import prepared
from charforge.core.errors import NotFound
from rolls.dice import Source
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.outcome import Roll
from rolls.phrases import (
    render,
)

PAGE_SIZE = 30
_ANY_TOPIC = Q()
_EVERY_ROW = (1, BigIntegerField.MAX_BIGINT)


class EntryRow(TypedDict):
    """Its words are plain text, in the reader's language."""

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
    shown_as: str | None
    undone_by_id: str | None
    undoes_public_id: str | None
    answers_public_id: str | None
    # An attack with no armour class, that nobody has yet marked, rolled again or undone.
    undecided: bool
    # Its summary tells of its first roll.
    single: bool
    # It is of a kind and a time that can be undone, and has not been.
    undoable: bool
    # The names of those of its changes that have none of their own, by field.
    change_names: dict[str, str]


class LogSlice(NamedTuple):
    entries: list[EntryRow]
    cursor: str | None


_JOINED = {
    **{part: F(column) for part, column in words.TEXT_COLUMNS.items()},
    "character_public_id": F("character__public_id"),
    "shown_as": F("cover_name"),
    "undone_by_id": F("undone_by__public_id"),
    "undoes_public_id": F("undoes__public_id"),
    "answers_public_id": F("answers__public_id"),
}
_WORKED_OUT = ("undecided", "single", "undoable", "change_names")
_COLUMNS = [column for column in EntryRow.__annotations__ if column not in (*_JOINED, *_WORKED_OUT)]


def rows(entries: QuerySet[Entry]) -> list[EntryRow]:
    """The entries must be from a `Log`, which knows their reader."""
    return _finished(list(_as_rows(entries)))


def _as_rows(entries: QuerySet[Entry]) -> QuerySet[Entry, EntryRow]:
    return cast("QuerySet[Entry, EntryRow]", entries.values(*_COLUMNS, "messages", **_JOINED))


def _finished(found: list[EntryRow]) -> list[EntryRow]:
    return [in_words(row) for row in _marked(found)]


def _marked(found: list[EntryRow]) -> list[EntryRow]:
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
        spec = Kind(row["kind"]).spec
        row["single"] = spec.leads
        is_here = bool(row["character_public_id"]) and row["adventure"] != BEFORE_ARRIVAL
        row["undoable"] = is_here and not (spec.stands or row["undone_by_id"])
    return found


def in_words(row: Any) -> EntryRow:
    messages = row.pop("messages") or {}
    words.merge(row, messages)
    if row["shown_as"]:
        veil.cover(row, row["shown_as"])
    words.reword(row, render)
    row["change_names"] = {x: render(name) for x, name in messages.get("changes", {}).items()}
    return cast(EntryRow, row)


def feed(log: Log, count: int) -> list[EntryRow]:
    """The newest entries. Each needs `in_words`, which a page spares those that it has shown."""
    return _marked(_latest(log, count, _ANY_TOPIC, _EVERY_ROW))


def _latest(log: Log, count: int, topic: Q, window: tuple[int, int]) -> list[EntryRow]:
    owner, of, for_gm = log
    return _newest(owner, *window, of=of, for_gm=for_gm, topic=topic, count=count)


@prepared
def _newest(
    owner: int, first: int, last: int, *, topic: Q, count: int, **log: Any
) -> QuerySet[Entry, EntryRow]:
    entries = Log(owner, **log).entries().filter(topic, pk__range=(first, last))
    return _as_rows(entries.order_by("-pk")[:count])


def one(log: Log, entry_id: str) -> EntryRow:
    found = _one(log.owner, entry_id, of=log.of, for_gm=log.for_gm)
    if not found:
        raise NotFound(_(NO_ENTRY))
    return _finished(found)[0]


@prepared
def _one(owner: int, entry_id: str, **log: Any) -> QuerySet[Entry, EntryRow]:
    return _as_rows(Log(owner, **log).entries().filter(public_id=entry_id))


def campaign_log(seat: Seat, wanted: LogFilter) -> LogSlice:
    if wanted.target:
        raise BadInput(_("Only a character's log can be narrowed to one score."), "target")
    log = table_log(seat)
    window = _window(log, seat.campaign_id, wanted)
    return _paged(_finished(_latest(log, PAGE_SIZE + 1, _topic(wanted), window)))


def character_log(reader: Seat | None, character: Character, wanted: LogFilter) -> LogSlice:
    log = own_log(reader, character)
    window = _window(log, character.campaign_id, wanted)
    if not wanted.target:
        found = _latest(log, PAGE_SIZE + 1, _topic(wanted) & _era(wanted), window)
        return _paged(_finished(found))
    entries = log.entries().filter(_era(wanted))
    narrowed = entries.filter(_topic(wanted), pk__range=window)
    mentions = Mention.objects.filter(
        _topic(wanted),
        Exists(entries.filter(pk=OuterRef("entry"))),
        character=character.pk,
        key=wanted.target,
        entry__pk__range=window,
    )
    on_page = mentions.order_by("-entry").values("entry")[: PAGE_SIZE + 1]
    found = rows(log.entries().filter(pk__in=on_page).order_by("-pk"))
    if len(found) <= PAGE_SIZE:
        found += _creation_of(narrowed, wanted.target)
    return _paged(found)


def adventure_titles(campaign: Campaign, entries: list[EntryRow]) -> Mapping[int, str]:
    """Those of the entries' adventures that have ended."""
    ended = {entry["adventure"] for entry in entries} - {campaign.adventure}
    return dict(_titles(campaign.pk, min(ended), max(ended))) if ended else {}


@prepared
def _titles(campaign: int, first: int, last: int) -> QuerySet[Adventure, tuple[int, str]]:
    between = Adventure.objects.filter(campaign=campaign, number__range=(first, last))
    return between.values_list("number", "title")


def _creation_of(entries: QuerySet[Entry], key: str) -> list[EntryRow]:
    found = rows(entries.filter(kind=Kind.CREATION))
    return [row for row in found if any(field == key for field, *_rest in row["detail"]["sheet"])]


def _topic(wanted: LogFilter) -> Q:
    """Fits entries and mentions alike."""
    if wanted.kind:
        return Q(kind=wanted.kind)
    return Q(advancement=True) if wanted.show == "advancement" else Q()


def _era(wanted: LogFilter) -> Q:
    """What a character brought with it is stored inside the span of the adventure it came in."""
    if wanted.adventure is None:
        return Q()
    brought = Q(adventure=BEFORE_ARRIVAL)
    return brought if wanted.adventure == BEFORE_ARRIVAL else ~brought


def _window(log: Log, campaign_id: int, wanted: LogFilter) -> tuple[int, int]:
    """The row numbers that the adventure and the cursor leave."""
    first, last = _EVERY_ROW if wanted.adventure is None else span_of(campaign_id, wanted.adventure)
    if not wanted.cursor:
        return first, last
    # A cursor is an entry's random id: a row number would let players count secret rolls.
    found = _number_of(log.owner, wanted.cursor, of=log.of, for_gm=log.for_gm)
    if not found:
        raise BadInput(_("That cursor is not a place in this log."), "cursor")
    return first, min(last, found[0] - 1)


@prepared
def _number_of(owner: int, entry_id: str, **log: Any) -> QuerySet[Entry, int]:
    return Log(owner, **log).entries().filter(public_id=entry_id).values_list("pk", flat=True)


def _paged(found: list[EntryRow]) -> LogSlice:
    more = len(found) > PAGE_SIZE
    return LogSlice(found[:PAGE_SIZE], found[PAGE_SIZE - 1]["public_id"] if more else None)


def warnings_about(character: Character) -> list[str]:
    """Read from its log, so that a repeated request gets them too."""
    return creation_of(character).note.splitlines()


def creation_of(character: Character) -> Entry:
    return character.entries.get(kind=Kind.CREATION)
