"""Where an entry keeps its words. Each is a `Wording`, made into a sentence when it is read.

Plain text, such as a typed reason or a sentence that 0.1.0 stored, has a column. The rest is in
the entry's `messages`, or in place among its rolls and detail.
"""

from collections.abc import Callable, Mapping
from typing import Any

from rolls.phrases import LogMessage

PARTS = ("summary", "note", "reason")
TEXT_COLUMNS = {part: f"{part}_text" for part in PARTS}


def reword(entry: Any, convert: Callable[[Any], Any]) -> None:
    """Converts each wording of a row or a file's record, leaving the old lists as they were."""
    for part in PARTS:
        entry[part] = convert(entry[part])
    for part in ("rolls", "changes"):
        if entry.get(part):
            entry[part] = [each | {"name": convert(each["name"])} for each in entry[part]]
    detail = entry["detail"]
    if "label" in detail:
        entry["detail"] = detail | {"label": convert(detail["label"])}
    if "sheet" in detail:
        sheet = [[field, convert(name), value] for field, name, value in detail["sheet"]]
        entry["detail"] = detail | {"sheet": sheet}


def text_of(wording: object) -> str:
    return wording if isinstance(wording, str) else ""


def messages_of(entry: Mapping[str, Any]) -> dict[str, Any] | None:
    """What the columns cannot hold. `changes` has the names of changes, by field."""
    messages = {part: entry[part] for part in PARTS if isinstance(entry[part], dict)}
    names = {x["field"]: x["name"] for x in entry["changes"] if isinstance(x["name"], dict)}
    return messages | {"changes": names} if names else messages or None


def merge(entry: Any, messages: Mapping[str, Any] | None) -> None:
    """Puts them back into what was read from the columns."""
    if messages:
        entry.update({part: messages[part] for part in PARTS if part in messages})
        for change in entry.get("changes", ()):
            change["name"] = messages.get("changes", {}).get(change["field"], change["name"])


def stored_message(part: str, text: str, messages: Mapping[str, Any] | None) -> LogMessage:
    return LogMessage((messages or {}).get(part, text))
