"""Finding a stat block's name and lists, which are free text, and leaving its numbers."""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from charforge.importexport.stat_block.scanning import Scanner
from charforge.importexport.words import says_nothing
from rolls.errors import BadInput
from rolls.i18n import _, ngettext
from rolls.messages import Complaint
from rolls.text import one_line

MOST_LINES = 2_000

_NAME = re.compile(r"(?:character )?(?:name|character) ?[:：=] ?(.*)", re.IGNORECASE)
_HEADED = re.compile(r"([^:：]{1,100}?) ?[:：][*_]{0,2} ?(.*)")
_BULLET = re.compile(r"^(?:[•·▪◦>] ?|[-–—*+] (?!\d)|\d{1,2}[.)] (?=\D+\d))+")
_HEADING = re.compile(r"(?:#+ )?(\*\*|__|)(.*)\1")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


class Parts(NamedTuple):
    """`lists` are by what their headings stand for."""

    name: str
    numbers: str
    lists: dict[str, str]
    description: str


def parts_of(text: str, scanner: Scanner) -> Parts:
    names, others, lists = [], [], defaultdict(list)
    lines, description = _without_markdown(_lines(text))
    running_on = None
    for line in lines:
        headed = _HEADED.fullmatch(_BULLET.sub("", line))
        of = headed and scanner.vocabulary.headings.get(headed[1].strip("*_").casefold())
        if named := _NAME.fullmatch(line):
            names.append(named[1])
        elif heading := of or running_on:
            lists[heading].append(headed[2] if headed and of else line)
            running_on = heading if line.endswith((",", ":")) else None
        else:
            others.append(_BULLET.sub("", line))
    if len(names) > 1:
        raise BadInput(_("It has two names. Bring in one character at a time."))
    numbers = "\n".join(others)
    name, numbers = (names[0], numbers) if names else _first_line_as_name(numbers, scanner)
    return Parts(name, numbers, {of: ", ".join(each) for of, each in lists.items()}, description)


def _without_markdown(lines: list[str]) -> tuple[list[str], str]:
    """Ours has the name as its heading, the description as a quotation, and then a bold list."""
    quotation = list(takewhile(lambda line: line.startswith(">"), lines[1:]))
    rest = lines[1 + len(quotation) :]
    if not (rest and lines[0].startswith("# ") and rest[0].startswith("- **")):
        return lines, ""
    name = (
        []
        if any(map(_NAME.fullmatch, rest))
        else ["Name: " + _HEADING.sub(r"\2", lines[0], count=1)]
    )
    description = "\n".join(line[1:].strip() for line in quotation if line[1:])
    return [_ESCAPE.sub(r"\1", line) for line in name + rest], _ESCAPE.sub(r"\1", description)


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
