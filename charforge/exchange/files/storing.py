"""Storing a vetted file's characters and log under fresh ids."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, cast

from django.db import connection
from django.db.models import Model

from charforge.campaigns.models import Campaign, Seat
from charforge.campaigns.tokens import new_id
from charforge.characters import ledger
from charforge.characters.kinds import Kind
from charforge.characters.models import Change, Character, Entry, Item, Mention, Score
from charforge.exchange.files.entries import ChangeRecord, EntryRecord
from charforge.exchange.files.schema import CharacterRecord
from rolls.fields import Sheet
from rolls.outcome import Outcome

Row = dict[str, Any]

_AT_ONCE = 2_000
_BY_ID = "(SELECT id FROM characters_entry WHERE public_id = %s)"


def columns(record: Mapping[str, object], *but: str) -> Row:
    """A record's values, less its id: the same file can be imported twice on one server."""
    return {field: value for field, value in record.items() if field != "id" and field not in but}


class Arrivals:
    """Call `add` for each character, then `store` inside a transaction."""

    def __init__(self, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
        self._campaign, self._seats = campaign, seats
        self._characters: dict[str, Character] = {}
        self._scores: list[Score] = []
        self._items: dict[str, Item] = {}
        self._luck: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(int))
        self._advancement: dict[str, bool] = {}
        self.entry_ids: dict[str, str] = {}

    def add(self, record: CharacterRecord, seat: Seat, **changed: object) -> Character:
        values = columns(record, "scores", "gear", "seat", "call") | changed
        character = Character(campaign=self._campaign, seat=seat, **values)
        self._characters[record["id"]] = character
        self._scores += [Score(character=character, **score) for score in record["scores"]]
        for item in record["gear"]:
            self._items[item["id"]] = Item(character=character, **columns(item))
        return character

    def store(self, entries: Sequence[EntryRecord]) -> None:
        Character.objects.bulk_create(self._characters.values())
        Score.objects.bulk_create(self._scores)
        Item.objects.bulk_create(self._items.values())
        for start in range(0, len(entries), _AT_ONCE):
            self._store_entries(entries[start : start + _AT_ONCE])
        for owner, luck in self._luck.items():
            Character.objects.filter(pk=self._characters[owner].pk).update(**luck)

    def _store_entries(self, entries: Iterable[EntryRecord]) -> None:
        rows: list[Row] = []
        changes: list[Row] = []
        mentions: list[Row] = []
        for entry in entries:
            derived = self._derive(entry)
            rows.append(row := self._row(entry, derived.advancement))
            ids = {"entry": row["public_id"], "character": row["character"]}
            changes += [ids | change for change in entry["changes"]]
            marks = {"kind": row["kind"], "advancement": derived.advancement}
            mentions += [ids | marks | {"key": key} for key in derived.mentions]
        _insert(Entry, rows, by_id=("undoes", "answers"))
        _insert(Change, changes, by_id=("entry",))
        _insert(Mention, mentions, by_id=("entry",))

    def _derive(self, entry: EntryRecord) -> ledger.Derived:
        after = _values(entry["changes"], lambda change: change["after"])
        posting = ledger.Posting(
            Kind(entry["kind"]),
            Outcome("", after, entry["rolls"], entry["target"]),
            self._characters.get(entry["character"] or ""),
            secret=entry["secret"],
        )
        if entry["kind"] != Kind.NEW_SKILL:
            posting.before = _values(entry["changes"], lambda change: change["before"])
        if entry["undoes"]:
            posting.undoes = Entry(advancement=self._advancement[entry["undoes"]])
        derived = ledger.derive(posting)
        self._advancement[entry["id"]] = derived.advancement
        for column, step in derived.luck.items():
            self._luck[entry["character"] or ""][column] += step
        return derived

    def _row(self, entry: EntryRecord, advancement: bool) -> Row:
        self.entry_ids[entry["id"]] = new_id()
        return columns(entry, "changes") | {
            "public_id": self.entry_ids[entry["id"]],
            "campaign": self._campaign.pk,
            "character": entry["character"] and self._characters[entry["character"]].pk,
            "seat": self._seats[entry["seat"]].pk,
            "advancement": advancement,
            "imported": True,
            "detail": self._detail(entry),
            "undoes": entry["undoes"] and self.entry_ids[entry["undoes"]],
            "answers": entry["answers"] and self.entry_ids[entry["answers"]],
        }

    def _detail(self, entry: EntryRecord) -> Row:
        detail = cast(Row, entry["detail"].copy())
        if "item" in detail:
            detail["item"] = self._items[detail["item"]].public_id
        if seats := detail.get("edits", {}).get("seat"):
            moved = [self._seats[each].public_id for each in seats]
            detail["edits"] = detail["edits"] | {"seat": moved}
        return detail


def _values(changes: list[ChangeRecord], side: Callable[[ChangeRecord], int]) -> Sheet:
    return Sheet({change["field"]: side(change) for change in changes})


def _insert(model: type[Model], rows: list[Row], by_id: Collection[str]) -> None:
    """In order, so that a row can name an entry just before it, which `bulk_create` cannot."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    places = ", ".join(_BY_ID if field.name in by_id else "%s" for field in fields)
    with connection.cursor() as cursor:
        for field in fields:
            if field.get_internal_type() in ("JSONField", "DateTimeField"):
                for row in rows:
                    row[field.name] = field.get_db_prep_save(row[field.name], cursor.db)
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({places})",
            [[row[field.name] for field in fields] for row in rows],
        )
