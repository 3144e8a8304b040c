"""From a file's parts to its bytes, a record at a time."""

from collections.abc import Iterator, Mapping
from typing import IO

from pydantic_core import to_json

from charforge.core.downloads import content_of, temporary_file
from charforge.importexport.files.shelves import Shelf


def written(parts: Mapping[str, object]) -> bytes | IO[bytes]:
    file = temporary_file()
    for number, (name, part) in enumerate(parts.items()):
        file.write((b"," if number else b"{") + _json(name) + b":")
        if isinstance(part, Shelf | Iterator):
            file.write(b"[")
            for position, record in enumerate(part):
                file.write(b"," * bool(position) + _json(record))
            file.write(b"]")
        else:
            file.write(_json(part))
    file.write(b"}")
    return content_of(file)


def _json(value: object) -> bytes:
    return to_json(value, ensure_ascii=True)
