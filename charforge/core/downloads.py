"""Answering with a file, from a page or from the API."""

import re
from dataclasses import dataclass
from typing import ClassVar

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# What Windows forbids in a name, beside the characters that cannot be shown.
_FORBIDDEN = re.compile(r'[\\/:*?"<>|]')
_MOST_CHARACTERS = 60


@dataclass(frozen=True)
class Download:
    """A subclass for each format says its type and suffix. `name` may be any text."""

    media_type: ClassVar[str]
    suffix: ClassVar[str]

    name: str
    content: str | bytes

    @property
    def file_name(self) -> str:
        shown = "".join(each if each.isprintable() else " " for each in self.name)
        words = " ".join(_FORBIDDEN.sub(" ", shown).split())
        return (words[:_MOST_CHARACTERS].strip(". ") or "charforge") + self.suffix

    def response(self) -> HttpResponse:
        disposition = content_disposition_header(as_attachment=True, filename=self.file_name)
        return HttpResponse(
            self.content,
            f"{self.media_type}; charset=utf-8",
            headers={"Content-Disposition": disposition},
        )


class CsvFile(Download):
    media_type, suffix = "text/csv", ".csv"


class JsonFile(Download):
    media_type, suffix = "application/json", ".json"


class TomlFile(Download):
    media_type, suffix = "application/toml", ".toml"
