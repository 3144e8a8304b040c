"""How lucky a character's creation was."""

from functools import lru_cache

from charforge.characters.kinds import Kind
from charforge.characters.models import Character, Entry
from rolls.lab.luck import CreationLuck, creation_luck


def luck_of(character: Character) -> CreationLuck | None:
    return _load(character.public_id)


# A creation entry never changes, so a sheet pays for its query only once.
@lru_cache(maxsize=4096)
def _load(character_id: str) -> CreationLuck | None:
    creation = Entry.objects.filter(character__public_id=character_id, kind=Kind.CREATION)
    stored = creation.values_list("rolls", "detail").first()
    return creation_luck(*stored) if stored else None
