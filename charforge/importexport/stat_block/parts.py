"""Finding a stat block's name and gear, which are free text, and leaving its numbers."""

import re
from typing import NamedTuple

from charforge.importexport.stat_block.scanning import Scanner
from charforge.importexport.words import says_nothing
from rolls.errors import BadInput
from rolls.i18n import _, ngettext
from rolls.messages import Complaint
from rolls.text import one_line

MOST_LINES = 2_000

_NAME = re.compile(r"(?:character )?(?:name|character) ?[:：=] ?(.*)", re.IGNORECASE)
_GEAR = re.compile(r"(?:gear|equipment|inventory) ?[:：] ?(.*)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[•·▪◦>] ?|[-–—*+] (?!\d)|\d{1,2}[.)] (?=\D+\d))+")
_HEADING = re.compile(r"(?:#+ )?(\*\*|__|)(.*)\1")


class Parts(NamedTuple):
    name: str
    numbers: str
    gear: str


def parts_of(text: str, scanner: Scanner) -> Parts:
    names, gear, others = [], [], []
    runs_on = False
    for line in _lines(text):
        listed = _GEAR.fullmatch(line)
        if named := _NAME.fullmatch(line):
            names.append(named[1])
        elif listed or runs_on:
            gear.append(listed[1] if listed else line)
            runs_on = line.endswith((",", ":"))
        else:
            others.append(_BULLET.sub("", line))
    if len(names) > 1:
        raise BadInput(_("It has two names. Bring in one character at a time."))
    numbers = "\n".join(others)
    name, numbers = (names[0], numbers) if names else _first_line_as_name(numbers, scanner)
    return Parts(name, numbers, ", ".join(gear))


def _lines(text: str) -> list[str]:
    lines = text.lstrip("\ufeff").rstrip().removesuffix("\x1a").splitlines()
    if len(lines) > MOST_LINES:
        raise BadInput(
            ngettext(
                "The stat block is too long: the most is {count:,} line.",
                "The stat block is too long: the most is {count:,} lines.",
                MOST_LINES,
            )
        )
    try:
        spaced = (" ".join(line.split()) for line in lines)
        return [str(one_line(line)) for line in spaced if not says_nothing(line)]
    except Complaint as error:
        raise BadInput(error.about(_("The stat block"))) from None


def _first_line_as_name(text: str, scanner: Scanner) -> tuple[str, str]:
    """All of it, even “Con 7”, unless it gives a number that no other line does."""
    first, _newline, rest = text.partition("\n")
    scores = [each for each in scanner.mentions(first) if each.field and each.number]
    if scores and {each.field for each in scores} - {each.field for each in scanner.mentions(rest)}:
        first, rest = first[: scores[0].start].rstrip(" ,;:|*(-–—"), text[scores[0].start :]
    return _HEADING.sub(r"\2", first, count=1), rest
