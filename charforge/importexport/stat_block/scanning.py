"""Cutting text into names with their numbers. Line breaks mean little, since lines get wrapped."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from charforge.importexport.stat_block.vocabulary import Vocabulary

QUOTED = r'"(?P<straight>(?:[^"\n]|""){1,160})"|“(?P<curly>[^“”\n]{1,160})”'
PLAIN = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")

_WORDED = re.compile(r"\d*[^\W\d_]")
_MINUSES = "-−–—‐‑－"
_MINUS = f"[{_MINUSES}]"
_WORDS = r"[^\d\s,;:=|+()\[\]*_`#\"“”/%.{0}](?:[^\d,;:=|+()\[\]*_`#\"“”/%{1}]|{2}(?=[^\W\d]))*"
_BARE = _WORDS.format(re.escape(_MINUSES), re.escape(_MINUSES), _MINUS)
# It takes in more than whole numbers, so that 1.5 and 3d6 are refused and not cut short.
_NUMBER = rf"{_MINUS}?\d+(?:[, ]\d{{3}}(?!\d)|[.,'’d]\d+|k\b)*"
# A dash that touches a name, or stands alone, is no minus.
_JOINT = rf"(?:[\s:=|*_`.]|{_MINUS}+(?=\s)|(?<=\w){_MINUS}){{0,40}}"
_SIGNED = rf"(?:\+|±|{_MINUS})\s?\d+"
_BONUS = (
    rf"[\s*_|]{{0,9}}[(\[] ?(?P<bracketed>{_SIGNED}|\d+) ?[)\]]|[ |]{{0,3}}(?P<bonus>{_SIGNED})"
)
_PUNCTUATION = rf"(?P<mark>[\s,;:=|()\[\]*_`#\"“”/%.+]|{_MINUS}(?!\d))"
_TO_ASCII = str.maketrans(dict.fromkeys(_MINUSES, "-") | {"±": "+", " ": "", "\n": ""})
# A name of 80 characters is not wrapped over more lines than this.
_MOST_LINES = 8


class NamedNumber(NamedTuple):
    """Words, and the field that they name if any. `most` is the 10 of “7/10”."""

    words: str
    field: str | None
    number: str = ""
    most: str = ""
    bonus: str = ""
    start: int = 0


class Scanner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        label = f"(?:{_any_of(vocabulary.labels)})"
        amount_first = rf"{label}\.?(?=[,;\n]|$)"
        self._pattern = re.compile(
            rf"(?P<amount>{_NUMBER}) ?(?=(?P<label>{label})){amount_first}"
            rf"|(?:{QUOTED}|(?P<odd>{_odd_names(vocabulary)})(?!\w)|{_PUNCTUATION}|(?P<bare>{_BARE}))?"
            rf"(?(mark)|(?:{_JOINT}(?!(?<=\n){_NUMBER} ?{amount_first})(?P<number>{_NUMBER})%?"
            rf"(?:\s?(?:/|of)\s?(?P<most>{_NUMBER}))?)?(?:{_BONUS})?)",
            re.IGNORECASE,
        )

    def mentions(self, text: str) -> Iterator[NamedNumber]:
        for found in self._pattern.finditer(text):
            if found[0] and not found["mark"]:
                *earlier, (words, field) = self._names(found)
                yield from (NamedNumber(*each, start=found.start()) for each in earlier)
                yield NamedNumber(words, field, *_numbers(found), found.start())

    def _names(self, found: re.Match[str]) -> list[tuple[str, str | None]]:
        if name := unquoted(found):
            return [(name, self.vocabulary.names.get(name.casefold()))]
        if words := " ".join((found["odd"] or found["label"] or "").split()):
            return [(words, self.vocabulary.field(words))]
        return list(self._across_lines(found["bare"] or "")) or [("", None)]

    def _across_lines(self, words: str) -> Iterator[tuple[str, str | None]]:
        """One name that was wrapped, or several of which only the last can have a number."""
        lines = [line for each in words.split("\n") if (line := each.strip(" ."))]
        while lines:
            for count in range(min(len(lines), _MOST_LINES), 0, -1):
                name = " ".join(lines[:count])
                if field := self._field(name):
                    break
            yield name, field
            del lines[:count]

    def _field(self, name: str) -> str | None:
        return self.vocabulary.field(name) or self.vocabulary.field(name.removeprefix("and "))


def unquoted(found: re.Match[str]) -> str:
    return (found["straight"] or "").replace('""', '"') or found["curly"] or ""


def _odd_names(vocabulary: Vocabulary) -> str:
    """Those with digits or marks. Beside “Lore”, “Lore 2” is a name only if a number follows."""
    known = {*vocabulary.names, *vocabulary.labels}
    odd = {name for name in known if _WORDED.match(name) and not PLAIN.fullmatch(name)}
    longer = {name for name in odd if re.split(r" -?\d", name)[0] in known - {name}}
    return f"(?:{_any_of(longer)})(?={_JOINT}{_NUMBER})|{_any_of(odd - longer)}"


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return "|".join(r"\s".join(map(re.escape, name.split())) for name in longest_first) or "(?!)"


def _numbers(found: re.Match[str]) -> tuple[str, str, str]:
    number, bonus = found["amount"] or found["number"], found["bracketed"] or found["bonus"]
    if not number and bonus and bonus.isdecimal():
        number, bonus = bonus, ""
    return _ascii(number), _ascii(found["most"]), _ascii(bonus)


def _ascii(number: str | None) -> str:
    return (number or "").translate(_TO_ASCII)
