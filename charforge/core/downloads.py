"""Answering with a file, from a page or from the API."""

import re
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, ClassVar

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

# What Windows forbids in a name, beside the characters that cannot be shown.
_FORBIDDEN = re.compile(r'[\\/:*?"<>|]')
_MOST_CHARACTERS = 60
_IN_MEMORY = 1_000_000


def temporary_file() -> IO[bytes]:
    return SpooledTemporaryFile(_IN_MEMORY)


def content_of(written: IO[bytes]) -> bytes | IO[bytes]:
    """Of a temporary file. A large one stays on disk."""
    is_large = written.tell() > _IN_MEMORY
    written.seek(0)
    if is_large:
        return written
    with written:
        return written.read()


@dataclass(frozen=True)
class Download:
    """A subclass for each format says its type and suffix. `name` may be any text."""

    media_type: ClassVar[str]
    suffix: ClassVar[str]

    name: str
    # The response closes a file.
    content: str | bytes | IO[bytes]

    @property
    def file_name(self) -> str:
        shown = "".join(each if each.isprintable() else " " for each in self.name)
        words = " ".join(_FORBIDDEN.sub(" ", shown).split())
        return (words[:_MOST_CHARACTERS].strip(". ") or "charforge") + self.suffix

    def response(self) -> HttpResponseBase:
        content, kind = self.content, f"{self.media_type}; charset=utf-8"
        answer = HttpResponse if isinstance(content, str | bytes) else FileResponse
        response = answer(content, content_type=kind)
        # Afterwards, since FileResponse sets one of its own.
        disposition = content_disposition_header(as_attachment=True, filename=self.file_name)
        response["Content-Disposition"] = str(disposition)
        return response


class CsvFile(Download):
    media_type, suffix = "text/csv", ".csv"


class JsonFile(Download):
    media_type, suffix = "application/json", ".json"


class TomlFile(Download):
    media_type, suffix = "application/toml", ".toml"
