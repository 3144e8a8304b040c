"""Keys for new abilities and skills. A key is made once, and outlives any rename."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from rolls import fields

ABILITY_KEY = "[a-z][a-z0-9]{0,11}"


def skill_key(name: str, taken: Collection[str]) -> str:
    """`taken` is the key of every ability and skill, retired ones too."""
    slug = "-".join(_words(name))[:80].rstrip("-")
    if slug and _is_free(slug, taken):
        return slug
    numbered = (f"{slug or 'skill'}-{number}" for number in count(2 if slug else 1))
    return next(key for key in numbered if _is_free(key, taken))


def telling_key(name: str, taken: Collection[str]) -> str | None:
    """The key that a new skill would get, unless one of another name might as well get it."""
    letters = filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold()))
    key = skill_key(name, ())
    is_whole = all(map(str.isascii, letters)) and key == "-".join(_words(name))
    return key if is_whole and key not in taken else None


def ability_key(name: str, taken: Collection[str]) -> str:
    """The name's first three letters, which formulas can then use: `@str`."""
    letters = re.sub("[0-9]", "", "".join(_words(name)))[:3]
    if letters and _is_free(letters, taken):
        return letters
    numbered = (f"{letters or 'ability'}{number}" for number in count(2 if letters else 1))
    return next(key for key in numbered if _is_free(key, taken))


def abbreviated(name: str, key: str) -> str:
    """An ability's key while it is short for its name, or else the name's first three letters."""
    letters, stem = "".join(_words(name)), key.rstrip("0123456789")
    rest = iter(letters)
    if stem and letters.startswith(stem[0]) and all(letter in rest for letter in stem):
        return key
    return "".join(name.split())[:3].lower()


def _words(name: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", unaccented.replace("'", ""))


def _is_free(key: str, taken: Collection[str]) -> bool:
    return key not in taken and key not in fields.RESERVED
