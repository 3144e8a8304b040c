"""What players do not read of the time that a character was hidden.

Its log has to add up to its sheet, so the entries stay. They lose the GM's reasons and the names
that it had then, and those that hold nothing else are left out.
"""

from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, TextField, Value, When
from django.db.models.functions import Coalesce

from charforge.characters.kinds import Kind
from charforge.characters.models import Character, Entry

_ONLY_WORDS = [kind for kind in Kind if kind.spec.only_words]
_UNTIL = F("character__veiled_until")
_VEILED = Q(pk__lt=_UNTIL) | Q(character__hidden=True)
# An undo quotes its entry, whenever it is made.
_LEFT_OUT = (_VEILED & Q(kind__in=_ONLY_WORDS)) | (
    (_VEILED | Q(undoes__lt=_UNTIL)) & Q(undoes__kind__in=_ONLY_WORDS)
)


def for_players(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Each has a `cover_name`, unless it may be read as it is: see `cover`."""
    # As a Case, since the condition is NULL for an entry with no character.
    shown = entries.filter(Case(When(_LEFT_OUT, then=False), default=True))
    return shown.alias(cover_name=Case(When(_VEILED, then="character__name")))


def for_gms(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.alias(cover_name=Value(None, TextField()))


def veil_imported(characters: QuerySet[Character]) -> None:
    """No file says whether a GM chose to show a character's past, so none is shown."""
    handovers = Entry.objects.filter(
        character=OuterRef("pk"), kind=Kind.MOVE, detail__edits__has_key="hidden"
    )
    characters.update(
        veiled_until=Coalesce(Subquery(handovers.order_by("-pk").values("pk")[:1]), 0)
    )


def cover_names(entries: QuerySet[Entry]) -> dict[str, str]:
    """By the id of each entry that has one."""
    veiled = entries.filter(Q(cover_name__isnull=False))
    return dict(veiled.values_list("public_id", F("cover_name")))


def cover(entry: Any, name: str) -> None:
    """Takes a row of the log or a file's record, with its messages merged in."""
    entry.update(character_name=name, reason="")
    if entry["kind"] == Kind.UNDO:
        # Undoing a creation names the character there.
        entry["note"] = ""
