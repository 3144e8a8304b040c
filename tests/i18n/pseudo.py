"""A language with no ASCII letters, so that any left on a page was not translated."""

import re
import string
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.mofile import write_mo

ROOT = Path(__file__).parents[2]
SOURCE = ("charforge", "rolls", "templates")
# Any code that Django has no catalogue for.
LANGUAGE = "zu"
# Django's own messages, which dates are written with.
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
_NOT_WORDS = re.compile(r"(\{[^{}]*\}|%\(\w+\)s|<[^<>]*>|&#?\w+;)")


def translated(message):
    """The quotation marks would break out of an attribute, were they not escaped."""
    parts = _NOT_WORDS.split(message)
    parts[::2] = [part.translate(_WIDE) for part in parts[::2]]
    return '"' + "".join(parts) + '"'


@cache
def messages():
    """Each as its file, line, forms (a plural has two) and context."""
    with (ROOT / "charforge/locale/babel.cfg").open() as config:
        methods, options = parse_mapping_cfg(config)
    found = extract_from_dir(ROOT, methods, options, directory_filter=_is_source)
    return [
        (file, line, forms if isinstance(forms, tuple) else (forms,), context)
        for file, line, forms, _comments, context in found
    ]


def _is_source(folder):
    return Path(folder).relative_to(ROOT).parts[0] in SOURCE


def compile_into(folder, leaving_out=()):
    catalog = Catalog(locale=LANGUAGE, fuzzy=False)
    for month in MONTHS:
        catalog.add(month, translated(month))
    for _file, _line, forms, context in messages():
        if forms[0] in leaving_out:
            continue
        if len(forms) == 1:
            catalog.add(forms[0], translated(forms[0]), context=context)
        else:
            catalog.add(forms, tuple(map(translated, forms)), context=context)
    path = folder / LANGUAGE / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalog)
