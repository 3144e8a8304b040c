"""From bytes to a file that has the schema's shape, or to a refusal that names the place."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.packing import Packed, pack, unpack
from charforge.importexport.files.schema import (
    CAMPAIGN_FORMAT,
    CHARACTER_FORMAT,
    VERSION,
    CampaignHead,
    CharacterHead,
)
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop
from rolls.messages import complaint_about

Record = TypeVar("Record")

MOST_BYTES = 200_000_000
MOST = {"entries": 200_000, "characters": 5_000, "seats": 5_000, "adventures": 5_000}

_ENTRY = TypeAdapter(EntryRecord)
_HEADS: dict[str, TypeAdapter[Any]] = {
    CAMPAIGN_FORMAT: TypeAdapter(CampaignHead),
    CHARACTER_FORMAT: TypeAdapter(CharacterHead),
}
_WHERE_IT_GOES = {
    CAMPAIGN_FORMAT: gettext_noop(
        "This file holds a whole campaign. Import it as one, from the home page."
    ),
    CHARACTER_FORMAT: gettext_noop(
        "This file holds one character. Bring it in from a campaign's Files page."
    ),
}


class BadFile(BadInput):
    def __init__(self, detail: str) -> None:
        super().__init__(detail, "file")


def parse(data: bytes) -> object:
    try:
        return json.loads(data, object_hook=packed_if_entry)
    except json.JSONDecodeError as error:
        reason = _(
            "The file is not valid JSON, or was cut short: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise BadFile(reason) from None
    except (ValueError, RecursionError):
        raise BadFile(_("The file is not JSON text that can be read.")) from None


def packed_if_entry(fields: dict[str, object]) -> object:
    """JSON has no bytes, so nothing in a file can pass for what was packed here."""
    return pack(fields) if "actor" in fields and "summary" in fields else fields


def read(name: str, content: object, any_size: bool = False) -> Any:
    """The file of the format that has that name. What `parse` gave can be read only once."""
    fields = content if isinstance(content, dict) else {}
    _require_format(fields, name)
    if not any_size:
        _require_within_limits(fields)
    if fields["version"] == 1:
        fields = _from_version_1(fields)
    head = _valid(_HEADS[name], {part: fields[part] for part in fields if part != "entries"})
    if not isinstance(entries := fields.get("entries"), list):
        raise BadFile(_("In the file, entries must be a list."))
    return head | {"entries": Packed(_valid_entries(entries))}


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Its characters had no `tracks`. Its entries' words are all text, which still reads."""

    def upgraded(character: object) -> object:
        return {"tracks": {}, **character} if isinstance(character, dict) else character

    fields = fields | {"version": 2}
    if "character" in fields:
        fields["character"] = upgraded(fields["character"])
    if isinstance(fields.get("characters"), list):
        fields["characters"] = list(map(upgraded, fields["characters"]))
    return fields


def _valid_entries(entries: list[object]) -> Iterator[EntryRecord]:
    for position, entry in enumerate(entries):
        if isinstance(entry, bytes):
            # So that the log is never held twice.
            entries[position], entry = None, unpack(entry)
        yield _valid(_ENTRY, entry, "entries", position)


def _valid(schema: TypeAdapter[Record], content: object, *place: str | int) -> Record:
    try:
        return schema.validate_python(content)
    except ValidationError as invalid:
        raise _explained(invalid, place) from None


def _require_format(fields: Mapping[str, object], name: str) -> None:
    found, version = fields.get("format"), fields.get("version")
    if found != name:
        unknown = gettext_noop(
            "This is not a file that charforge exported: its “format” must be “{name}”."
        )
        raise BadFile(_(_WHERE_IT_GOES.get(str(found), unknown), name=name))
    if type(version) is not int or version < 1:
        raise BadFile(
            _("The file's “version” must be a whole number, such as {ours}.", ours=VERSION)
        )
    if version > VERSION:
        raise BadFile(
            _(
                "The file is of a newer format, version {version}, and this server reads up to "
                "version {ours}. Its host can upgrade charforge.",
                version=version,
                ours=VERSION,
            )
        )


def _require_within_limits(fields: Mapping[str, object]) -> None:
    for part, most in MOST.items():
        records = fields.get(part)
        if isinstance(records, list) and len(records) > most:
            raise BadFile(
                _(
                    "The file has {found:,} {part}, and the most is {most:,}. "
                    "The server's host can import a campaign of any size with `charforge import`.",
                    found=len(records),
                    part=part,
                    most=most,
                )
            )


def _explained(invalid: ValidationError, place: tuple[str | int, ...]) -> BadFile:
    error = invalid.errors(include_input=False)[0]
    place += error["loc"]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in place)
    path = ascii("".join(steps).removeprefix("."))[1:-1]
    if error["type"] == "extra_forbidden":
        return BadFile(_("In the file, {path} is no part of the format.", path=path))
    return BadFile(_("In the file, {complaint}", complaint=complaint_about(path, error)))
