"""Rebuilding a sheet from its log."""

from collections.abc import Iterator

from django.db import connection, transaction

from charforge.campaigns.models import Campaign
from charforge.characters.kinds import Kind
from charforge.characters.models import Change, Character, Entry
from charforge.characters.queries.numbers import load_sheet
from rolls.fields import Sheet
from rolls.replay import Replay

# Hops along the index from one field to the next, where GROUP BY would read every change.
_EACH_FIELD_AS_OF = """
    WITH RECURSIVE changed (field) AS (
        SELECT MIN(field) FROM characters_change WHERE character_id = %(owner)s
        UNION ALL
        SELECT (
            SELECT MIN(field) FROM characters_change
            WHERE character_id = %(owner)s AND field > changed.field
        ) FROM changed WHERE changed.field IS NOT NULL
    )
    SELECT field, (
        SELECT "after" FROM characters_change
        WHERE character_id = %(owner)s AND field = changed.field AND entry_id <= %(entry)s
        ORDER BY entry_id DESC LIMIT 1
    ) FROM changed
"""


def starting_sheet(character: Character) -> Sheet:
    return _from_creation(character).sheet


def _from_creation(character: Character) -> Replay:
    creation = Entry.objects.filter(character=character.pk, kind=Kind.CREATION)
    detail = creation.values_list("detail", flat=True).first() or {"sheet": []}
    return Replay(detail["sheet"])


def sheet_after(character: Character, entry: Entry) -> Sheet:
    """The sheet as it stood once that entry was made."""
    sheet = starting_sheet(character)
    with connection.cursor() as cursor:
        cursor.execute(_EACH_FIELD_AS_OF, {"owner": character.pk, "entry": entry.pk})
        for field, value in cursor.fetchall():
            if value is not None:
                sheet[field] = value
    return sheet


def discrepancies(character: Character) -> Iterator[str]:
    """Every way in which replaying the whole log fails to give the stored sheet."""
    replay = _from_creation(character)
    changes = Change.objects.filter(character=character.pk).order_by("entry", "pk")
    for change in changes.values_list("field", "before", "after").iterator():
        if fault := replay.apply(*change):
            yield f"the log {fault}"
    yield from replay.differences(load_sheet(character))


def verify(character_id: int) -> tuple[Character | None, list[str]]:
    """Safe beside a running server: what looks wrong is checked again with its writers held."""
    rows = Character.objects.select_related("campaign").filter(pk=character_id)
    character = rows.first()
    if character is None or not any(discrepancies(character)):
        return character, []
    with transaction.atomic():
        Campaign.objects.select_for_update().filter(pk=character.campaign_id).first()
        character = rows.first()
        return character, list(discrepancies(character)) if character else []
