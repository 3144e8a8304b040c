"""Translating what players read.

A message is a whole sentence or label, with named `{placeholders}`: word order differs between
languages, so none is put together from pieces. It is translated when it is used, never at import.
"""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_translator: Translator = NullTranslations()


def install(translator: Translator) -> None:
    """The web app gives Django's, which follows the language of the current request."""
    global _translator
    _translator = translator


def _(message: str, /, **values: object) -> str:
    return _translator.gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    return _translator.ngettext(singular, plural, count).format(count=count, **values)


def gettext_noop(message: str) -> str:
    """Marks a constant for extraction. Pass it to `_` where it is used."""
    return message
