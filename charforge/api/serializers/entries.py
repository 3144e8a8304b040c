"""Log entries."""

from collections import defaultdict
from datetime import datetime

from django.db.models import QuerySet
from typing_extensions import TypedDict

from charforge.api.serializers.lists import Listing, whole
from charforge.campaigns.models import Seat
from charforge.characters.kinds import Kind
from charforge.characters.models import Change, Entry
from charforge.characters.queries import log
from charforge.characters.queries.log import EntryRow
from charforge.characters.queries.visibility import readable_log
from charforge.core.db.prepared import prepared
from rolls import fields
from rolls.dice import Source
from rolls.outcome import Roll
from rolls.ruleset.check_parts import Flair


class RollBody(Roll):
    """One throw of dice. `dropped` holds the positions in `dice` of faces that did not count.

    `band` is the key of the band that a check fell in, where the rules have bands.
    """

    band: str | None  # type: ignore[misc]


class Gift(TypedDict):
    item: str
    quantity: int


class ChangeBody(TypedDict):
    field: str
    name: str
    before: int
    after: int


class EntryBody(TypedDict):
    """`changes` covers scores, tracks and maxima, and `marks` armor_class and every other number.

    `answers` is the party check or roll that it follows up. `item` is the gear that it concerns,
    and `given` the gear that its effects gave. `flair` is of its first roll.
    """

    id: str
    kind: Kind
    at: datetime
    actor: str
    by_gm: bool
    adventure: int
    source: Source
    secret: bool
    imported: bool
    character: str | None
    character_name: str
    target: str | None
    item: str | None
    summary: str
    note: str
    reason: str
    rolls: list[RollBody]
    flair: Flair | None
    given: list[Gift]
    changes: list[ChangeBody]
    marks: list[ChangeBody]
    answers: str | None
    undoes: str | None
    undone_by: str | None


def entry_body(seat: Seat, entry_id: str) -> EntryBody:
    return entry_bodies([log.one(readable_log(seat), entry_id)])[0]


def entry_list(entries: QuerySet[Entry]) -> Listing[EntryBody]:
    return whole(entry_bodies(log.rows(entries.order_by("-pk"))))


def entry_bodies(rows: list[EntryRow]) -> list[EntryBody]:
    changes = _changes(rows)
    return [_body(row, changes[row["id"]]) for row in rows]


@prepared
def _stored_changes(entries: list[int]) -> QuerySet[Change, tuple[int, str, str, int, int]]:
    stored = Change.objects.filter(entry__in=entries).order_by("pk")
    return stored.values_list("entry", "field", "name", "before", "after")


def _changes(rows: list[EntryRow]) -> dict[int, list[ChangeBody]]:
    changes = defaultdict(list)
    for entry, field, name, before, after in _stored_changes([row["id"] for row in rows]):
        changes[entry].append(ChangeBody(field=field, name=name, before=before, after=after))
    for row in rows:
        for change in changes[row["id"]]:
            change["name"] = row["change_names"].get(change["field"], change["name"])
        if row["kind"] == Kind.CREATION:
            changes[row["id"]] = [
                ChangeBody(field=field, name=name, before=0, after=value)
                for field, name, value in row["detail"]["sheet"]
            ]
    return changes


def _is_mark(change: ChangeBody) -> bool:
    field = change["field"]
    return field == "armor_class" or not (fields.is_of_track(field) or fields.is_score(field))


def _body(row: EntryRow, changes: list[ChangeBody]) -> EntryBody:
    return EntryBody(
        id=row["public_id"],
        kind=Kind(row["kind"]),
        at=row["at"],
        actor=row["actor"],
        by_gm=row["by_gm"],
        adventure=row["adventure"],
        source=row["source"],
        secret=row["secret"],
        imported=row["imported"],
        character=row["character_public_id"],
        character_name=row["character_name"],
        target=row["target"] or None,
        item=row["detail"].get("item"),
        summary=row["summary"],
        note=row["note"],
        reason=row["reason"],
        rolls=[{**made, "band": made.get("band")} for made in row["rolls"]],
        flair=row["detail"].get("flair"),
        given=[Gift(item=x, quantity=count) for x, count in row["detail"].get("given", ())],
        changes=[change for change in changes if not _is_mark(change)],
        marks=[change for change in changes if _is_mark(change)],
        answers=row["answers_public_id"],
        undoes=row["undoes_public_id"],
        undone_by=row["undone_by_id"],
    )
