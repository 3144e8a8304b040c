"""Reading stored rows as a file's records."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from charforge.campaigns.models import Campaign
from charforge.characters import words
from charforge.characters.models import Change, Character, Entry, Item, Stat
from charforge.characters.queries import veil
from charforge.importexport.files.entries import ChangeRecord, EntryRecord
from charforge.importexport.files.schema import ItemRecord, ScoreRecord
from rolls import fields

_REFERENCES = ("seat", "character", "call", "undoes", "answers")
_NESTED = ("scores", "gear", "changes", "tracks", "barred_spells", *fields.RELEASED.values())


def _column(field: str) -> str:
    if field in _REFERENCES:
        return f"{field}__public_id"
    if field in words.PARTS:
        return words.TEXT_COLUMNS[field]
    # Any column holds the place of what is filled in from another table.
    return "pk" if field in _NESTED else "public_id" if field == "id" else field


def records(shape: type, rows: QuerySet[Any]) -> list[Any]:
    """One record of that shape for each row, oldest first, with ids in place of row numbers."""
    return [record for _, record in _numbered(shape, rows, "pk")]


def character_records(shape: type, characters: QuerySet[Character]) -> list[Any]:
    stats = _grouped(ScoreRecord, Stat, "character", characters)
    gear = _grouped(ItemRecord, Item, "character", characters)
    return [
        record | _by_kind(stats[number]) | {"gear": gear[number]}
        for number, record in _numbered(shape, characters, "pk")
    ]


def _by_kind(stats: list[ScoreRecord]) -> dict[str, object]:
    values = fields.Sheet({each["key"]: each["value"] for each in stats})
    tracks = {field: value for field, value in values.items() if fields.is_of_track(field)}
    released = {name: tracks.pop(name, None) for name in fields.RELEASED.values()}
    return {
        **released,
        "tracks": tracks,
        "barred_spells": fields.barred_spells(values),
        "scores": [each for each in stats if fields.is_score(each["key"])],
    }


def entry_records(log: QuerySet[Entry]) -> Iterator[EntryRecord]:
    """The log must be one that cannot grow meanwhile: see `so_far`."""
    changes = _grouped(ChangeRecord, Change, "entry", log)
    for number, record in _numbered(EntryRecord, log, "pk", "messages"):
        record["changes"] = changes.get(number, [])
        words.merge(record, record.pop("messages"))
        yield record


def records_as_read(log: QuerySet[Entry]) -> Iterator[EntryRecord]:
    """As `entry_records`, for the entries of a `Log`, which knows their reader."""
    veiled = veil.cover_names(log)
    for record in entry_records(log):
        if name := veiled.get(record["id"]):
            veil.cover(record, name)
        yield record


def so_far(log: QuerySet[Entry]) -> QuerySet[Entry]:
    return log.filter(pk__lte=log.order_by("pk").values_list("pk", flat=True).last() or 0)


@contextmanager
def standing_still(campaign: Campaign) -> Iterator[tuple[Campaign, QuerySet[Entry]]]:
    """Holds the campaign's writers while its sheets are read. Yields it, and its log so far.

    The log only grows, so it is read afterwards and keeps nobody waiting.
    """
    with transaction.atomic():
        current = Campaign.objects.select_for_update().get(pk=campaign.pk)
        yield current, so_far(Entry.objects.filter(campaign=campaign.pk))


def _numbered(
    shape: type, rows: QuerySet[Any], number: str, *more: str
) -> Iterator[tuple[int, Any]]:
    names = [*shape.__annotations__, *more]
    for found, *row in rows.order_by("pk").values_list(number, *map(_column, names)).iterator():
        yield found, dict(zip(names, row, strict=True))


def _grouped(
    shape: type, model: type[Model], owner: str, owners: QuerySet[Any]
) -> Mapping[int, list[Any]]:
    groups = defaultdict(list)
    rows = model._default_manager.filter(**{f"{owner}__in": owners})
    for number, record in _numbered(shape, rows, owner):
        groups[number].append(record)
    return groups
