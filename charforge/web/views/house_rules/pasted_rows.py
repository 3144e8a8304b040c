"""Reading a table's rows from lines: plain names, or numbered as a book prints them."""

import re
import textwrap
from dataclasses import dataclass

from rolls.errors import BadInput
from rolls.i18n import _

FIELD = "paste"

_LONGEST_NAME = 80
_MOST_LINES = 2000
_NUMBERED = re.compile(
    r"([0-9]{1,4})(?: ?[-‐-―−] ?([0-9]{1,4}))?(?:[.):]\s*|\s+[-–—]\s+|\s+)(\S.*)"
)
_HEADING = re.compile(r"(?i)([0-9]*d([0-9]+|%)|roll)(\s.*)?")
_AFTER_NAME = re.compile(r"\t+|: |\s[-–—]\s|—|(?<=\w{4})\. ")
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


@dataclass
class _Line:
    words: str
    low: int = 1
    high: int = 1


@dataclass
class PastedTable:
    """`dice` is blank where one die fits the rows."""

    rows: list[dict[str, str]]
    dice: str = ""


def read_rows(pasted: str) -> PastedTable:
    lines = [line for line in map(_bare, pasted.splitlines()) if re.search(r"\w", line)]
    if len(lines) > _MOST_LINES:
        raise BadInput(_("That is far more lines than a table can hold."), FIELD)
    headings = [n for n, line in enumerate(lines[:2]) if _HEADING.fullmatch(line)]
    numbered = _numbered(lines[headings[-1] + 1 :] if headings else lines)
    if not numbered and len(under_a_title := _numbered(lines[1:])) > 2:
        numbered = under_a_title
    if not numbered:
        return PastedTable([_row(line, 1) for line in lines])
    low, high = numbered[0].low, max(line.high for line in numbered)
    is_d66 = (low, high) == (11, 66) and all({x.low, x.high} <= {*_D66} for x in numbered)
    totals = _D66 if is_d66 else range(low, high + 1)
    for before, line in zip([None, *numbered], numbered, strict=False):
        is_readable = line.low <= line.high and line.low in totals and line.high in totals
        if not is_readable or (before and totals.index(line.low) != totals.index(before.high) + 1):
            reason = _(
                "The numbers do not follow on at “{number} {words}”. Mend them, or leave them out.",
                number=line.low,
                words=line.words[:40],
            )
            raise BadInput(reason, FIELD)
    rows = [_row(x.words, totals.index(x.high) - totals.index(x.low) + 1) for x in numbered]
    if is_d66:
        return PastedTable(rows, "d6 × 10 + d6")
    return PastedTable(rows, f"{low}d{high // low}" if 1 < low < 5 and high % low == 0 else "")


def _bare(line: str) -> str:
    """Without a bullet, and with the bars of a Markdown table as tabs."""
    return re.sub(r"^[-*•]\s+", "", "\t".join(map(str.strip, line.split("|"))).strip())


def _numbered(lines: list[str]) -> list[_Line]:
    """Empty unless the numbers count the rows: “10 torches” is a name. Other lines run on."""
    found: list[_Line] = []
    for line in lines:
        if match := _NUMBERED.fullmatch(line):
            low, high = (
                100 if number == "00" and (found or match[2] == number) else int(number)
                for number in (match[1], match[2] or match[1])
            )
            found.append(_Line(match[3], low, high))
        elif not found:
            return []
        else:
            found[-1].words += f" {line}"
    follows = len(found) > 1 and found[1].low == found[0].high + 1
    return found if follows or (found and found[0].high > found[0].low) else []


def _row(words: str, faces: int) -> dict[str, str]:
    name, *text = (" ".join(each.split()) for each in _AFTER_NAME.split(words, maxsplit=1))
    if len(name) > _LONGEST_NAME:
        name, text = textwrap.shorten(name, _LONGEST_NAME // 2, placeholder="…"), [words]
    return {"name": name, "text": " ".join("".join(text).split()), "faces": str(faces)}
