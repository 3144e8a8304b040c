"""Words that are stored: a phrase key and its values, made into a sentence whenever they are read.

A phrase is declared beside the rule that says it. Stored logs and files hold its phrase key and the
names of its values, so once released neither may change. Its wording may.
"""

from collections.abc import Sequence
from string import Formatter
from typing import Any, Self

from rolls.i18n import _, gettext_noop, ngettext
from rolls.messages import Complaint, listed

# As JSON: text that reads as it is, or {"key": …, "values": {…}}. A value is a whole number,
# another wording, or a list of wordings.
Wording = str | dict[str, Any]

PHRASES: dict[str, "Phrase"] = {}
_DEEPEST = 16


class LogMessage(str):
    """A sentence in the current language, which keeps the `wording` that it was made from.

    Joining or formatting it gives plain text. Pass it to a phrase as a value instead.
    """

    wording: Wording

    def __new__(cls, wording: Wording = "") -> Self:
        message = super().__new__(cls, render(wording))
        message.wording = wording
        return message


class Phrase:
    """A placeholder with a format, such as `{total:,}`, takes only a number."""

    def __init__(self, phrase_key: str, text: str) -> None:
        if PHRASES.setdefault(phrase_key, self) is not self:
            raise ValueError(f"Two phrases have the key {phrase_key}.")
        self.phrase_key, self.text = phrase_key, text
        self.takes: dict[str, tuple[type, ...]] = {
            name: (int,) if spec else (int, str, dict, list)
            for _text, name, spec, _conversion in Formatter().parse(text)
            if name
        }

    def __call__(self, **values: int | str | Sequence[str]) -> LogMessage:
        return LogMessage(self.wording(**values))

    def wording(self, **values: int | str | Sequence[str]) -> Wording:
        if values.keys() != self.takes.keys():
            raise TypeError(f"{self.phrase_key} takes {sorted(self.takes)}, not {sorted(values)}.")
        return {
            "key": self.phrase_key,
            "values": {name: to_data(values[name]) for name in self.takes},
        }

    def say(self, values: dict[str, Any]) -> str:
        return _(self.text, **_rendered(values))


class PluralPhrase(Phrase):
    def __init__(self, phrase_key: str, singular: str, plural: str) -> None:
        super().__init__(phrase_key, plural)
        self.singular = singular
        self.takes["count"] = (int,)

    def say(self, values: dict[str, Any]) -> str:
        others = _rendered(values)
        return ngettext(self.singular, self.text, others.pop("count"), **others)


class Series(Phrase):
    """Its `items` side by side, with its text between them."""

    def __init__(self, phrase_key: str, text: str) -> None:
        super().__init__(phrase_key, text)
        self.takes = {"items": (list,)}

    def items_of(self, message: LogMessage) -> list[Any]:
        """Their wordings, so that a series can grow without growing deeper."""
        wording = message.wording
        if isinstance(wording, dict) and wording["key"] == self.phrase_key:
            return list(wording["values"]["items"])
        return [wording] if wording else []

    def say(self, values: dict[str, Any]) -> str:
        return (_(self.text) if self.text.strip() else self.text).join(map(render, values["items"]))


LIST = Series("list", gettext_noop(", "))
# Translators: what stands between clauses.
CLAUSES = Series("clauses", gettext_noop("; "))
# Translators: what stands between sentences that have no full stop of their own.
AND_THEN = Series("sentences", gettext_noop(". "))
NOTES = Series("notes", " ")
LINES = Series("lines", "\n")
_AND_MORE = PluralPhrase("list.more", "{names} and {count:,} more", "{names} and {count:,} more")


def few(names: Sequence[str], most: int) -> LogMessage:
    if len(names) <= most:
        return LIST(items=names)
    return _AND_MORE(names=names[:most], count=len(names) - most)


def to_data(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(to_data, value))
    return value.wording if isinstance(value, LogMessage) else value


def render(value: Any) -> Any:
    """A wording as plain text in the current language. Only a phrase's own text is a template."""
    if isinstance(value, dict):
        return PHRASES[value["key"]].say(value["values"])
    return listed(map(render, value)) if isinstance(value, list) else value


def _rendered(values: dict[str, Any]) -> dict[str, Any]:
    return {name: render(value) for name, value in values.items()}


def require_wording(value: object, depth: int = 0) -> None:
    """For what comes in a file: raises a `Complaint` unless `render` can read it."""
    match value:
        case str():
            return
        case {"key": str(phrase_key), "values": dict(values), **rest} if (
            not rest and depth < _DEEPEST
        ):
            for inner in _fitting(phrase_key, values):
                require_wording(inner, depth + 1)
        case _:
            raise Complaint(gettext_noop("{label} must be text, or a “key” with its “values”."))


def _fitting(phrase_key: str, values: dict[str, Any]) -> list[object]:
    """The wordings among the values."""
    if phrase_key not in PHRASES:
        unknown = gettext_noop("{label} has a key that this server does not know: {phrase_key}.")
        raise Complaint(unknown, phrase_key=ascii(phrase_key[:60]))
    takes, inner = PHRASES[phrase_key].takes, []
    if values.keys() != takes.keys() or any(type(values[x]) not in takes[x] for x in takes):
        raise Complaint(
            gettext_noop("{label} has values that do not fit “{phrase_key}”."),
            phrase_key=phrase_key,
        )
    for value in values.values():
        if not isinstance(value, int):
            inner += value if isinstance(value, list) else [value]
    return inner
