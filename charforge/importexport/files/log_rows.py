"""A validated log as rows, built ahead so that the write lock is held only to insert them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import cast

from django.db import connections
from pydantic_core import to_json

from charforge.campaigns.models import Seat
from charforge.characters import words
from charforge.characters.kinds import Kind
from charforge.characters.models import Character, Entry
from charforge.characters.services import log
from charforge.core.tokens import new_id
from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.packing import Packed
from rolls.fields import Sheet
from rolls.outcome import Outcome, Roll
from rolls.phrases import (
    LogMessage,
)
from rolls.ruleset import Ruleset

# The file's ids of the seat and the character, and the entry's own values, changes and mentions.
# The row numbers that each of these starts with are not known until it is stored.
Built = tuple[str, str | None, tuple[object, ...], log.Beside]

_AT_ONCE = 2_000
_AS_IN_FILE = (
    *("character_name", "actor", "by_gm", "adventure", "secret"),
    *("source", "target"),
)
_WORKED_OUT = ("public_id", "kind", "at", "advancement", "imported", "rolls", "detail")
_WORDS = (*words.PARTS, "messages")
_COLUMNS = ("campaign_id", "seat_id", "character_id", *_AS_IN_FILE, *_WORKED_OUT, *_WORDS)
_OF_CHANGE = ("field", "before", "after")
_BY_ID = "(SELECT id FROM characters_entry WHERE public_id = %s)"
# Not `insert_rows`, since an entry may undo or answer the one just before it.
_INSERT = f"""
    INSERT INTO characters_entry ({", ".join(f'"{each}"' for each in _COLUMNS)},
        undoes_id, answers_id)
    VALUES ({"%s, " * len(_COLUMNS)}{_BY_ID}, {_BY_ID})
"""
_as_in_file, _of_change = itemgetter(*_AS_IN_FILE), itemgetter(*_OF_CHANGE)
_parts = itemgetter(*words.PARTS)


class LogRows:
    """Each mapping is by the file's ids, as are `new_ids` and the characters' `luck`."""

    def __init__(
        self,
        rules: Ruleset,
        entries: Iterable[EntryRecord],
        seats: Mapping[str, Seat],
        characters: Mapping[str, Character],
        new_item_ids: Mapping[str, str],
    ) -> None:
        self._seats, self._characters, self._new_item_ids = seats, characters, new_item_ids
        self._rules = rules
        self._advancement: set[str] = set()
        self._as_stored = connections["default"].ops.adapt_datetimefield_value
        self.new_ids: dict[str, str] = {}
        self.luck: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(int))
        self._rows = Packed(map(self._built, entries))

    def store(self, campaign_id: int) -> None:
        """Once the seats and characters are stored, in a transaction alone in its campaign."""
        rows = iter(self._rows)
        while batch := list(islice(rows, _AT_ONCE)):
            self._store(campaign_id, batch)

    def _store(self, campaign_id: int, batch: Sequence[Built]) -> None:
        owners = [owner and self._characters[owner].pk for _, owner, _, _ in batch]
        entries = [
            (campaign_id, self._seats[seat].pk, owner, *values)
            for owner, (seat, _, values, _) in zip(owners, batch, strict=True)
        ]
        with connections["default"].cursor() as cursor:
            cursor.executemany(_INSERT, entries)  # type: ignore[arg-type]
        newest = Entry.objects.filter(campaign=campaign_id).order_by("-pk")[: len(batch)]
        numbers = reversed(list(newest.values_list("pk", flat=True)))
        log.store_beside(
            (number, owner, beside)
            for number, owner, (*_, beside) in zip(numbers, owners, batch, strict=True)
            if isinstance(owner, int)
        )

    def _built(self, entry: EntryRecord) -> Built:
        derived, kind = self._derive(entry), entry["kind"]
        self.new_ids[entry["id"]] = public_id = new_id()
        messages = words.messages_of(entry)
        values = (
            *_as_in_file(entry),
            *(public_id, kind, self._as_stored(entry["at"]), derived.advancement, True),
            *(to_json(entry["rolls"]).decode(), to_json(self._detail(entry)).decode()),
            *map(words.text_of, _parts(entry)),
            messages and to_json(messages).decode(),
            *(earlier and self.new_ids[earlier] for earlier in (entry["undoes"], entry["answers"])),
        )
        changes = [(*_of_change(each), words.text_of(each["name"])) for each in entry["changes"]]
        beside = log.Beside(kind, derived.advancement, changes, derived.mentions)
        return entry["seat"], entry["character"], values, beside

    def _derive(self, entry: EntryRecord) -> log.Derived:
        owner, changes = entry["character"] or "", entry["changes"]
        after = Sheet({each["field"]: each["after"] for each in changes})
        # A new skill is told by its not having been on the sheet.
        known = () if entry["kind"] == Kind.NEW_SKILL else changes
        new_entry = log.NewEntry(
            Kind(entry["kind"]),
            Outcome(LogMessage(), after, cast("list[Roll]", entry["rolls"]), entry["target"]),
            self._characters.get(owner),
            Sheet({each["field"]: each["before"] for each in known}),
            secret=entry["secret"],
        )
        if entry["undoes"]:
            new_entry.undoes = Entry(advancement=entry["undoes"] in self._advancement)
        derived = log.derive(self._rules, new_entry)
        if derived.advancement:
            self._advancement.add(entry["id"])
        for counter, step in derived.luck.items():
            self.luck[owner][counter] += step
        return derived

    def _detail(self, entry: EntryRecord) -> Mapping[str, object]:
        detail = entry["detail"].copy()
        if "item" in detail:
            detail["item"] = self._new_item_ids[detail["item"]]
        if seats := detail.get("edits", {}).get("seat"):
            moved = [self._seats[each].public_id for each in seats]
            detail["edits"] = detail["edits"] | {"seat": moved}
        return detail
