"""Loading a character's numbers in the flat form that the rules take."""

from collections.abc import Sequence

from django.db.models import QuerySet

from charforge.characters.models import Character, Score
from charforge.core.db.prepared import prepared
from rolls import fields
from rolls.fields import Sheet


def load_sheet(character: Character) -> Sheet:
    return load_sheets([character])[character.pk]


def load_sheets(characters: Sequence[Character]) -> dict[int, Sheet]:
    sheets = {character.pk: fixed_fields_of(character) for character in characters}
    for owner, key, value, ticks, due in _scores(list(sheets)):
        sheet = sheets[owner]
        sheet[key] = value
        if ticks:
            sheet[fields.tick(key)] = ticks
        if due:
            sheet[fields.due(key)] = due
    return sheets


@prepared
def _scores(owners: list[int]) -> QuerySet[Score, tuple[int, str, int, int, int]]:
    # Sets the order of an entry's changes, and PostgreSQL moves a row when it updates it.
    scores = Score.objects.filter(character__in=owners).order_by("character", "key")
    return scores.values_list("character", "key", "value", "ticks", "due")


def fixed_fields_of(character: Character) -> Sheet:
    sheet = Sheet({field: getattr(character, field) for field in fields.FIXED_FIELDS})
    for spell in character.barred_spells:
        sheet[fields.BAR + spell] = 1
    return sheet
