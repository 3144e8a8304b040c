"""From a file's records to its bytes, an entry at a time."""

from collections.abc import Iterable
from io import BytesIO

from pydantic_core import to_json

from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.schema import CampaignHead, CharacterHead


def written(head: CampaignHead | CharacterHead, entries: Iterable[EntryRecord]) -> bytes:
    """In ASCII: with one emoji in it, the text would take four times the memory to read back."""
    file = BytesIO()
    file.write(to_json(head, ensure_ascii=True).removesuffix(b"}") + b',"entries":[')
    for position, entry in enumerate(entries):
        file.write(b"," * bool(position) + to_json(entry, ensure_ascii=True))
    file.write(b"]}")
    return file.getvalue()
