"""What every kind of list is read into."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rolls.errors import BadInput
from rolls.ruleset import Ability

MOST_ROWS = 2_000
MOST_COLUMNS = 50
HOW = "Write lines like “Dexterity: Piloting, Sleight”, or columns headed “Skill” and “Ability”."
_NOTHING = re.compile("[-=_*:|—\ufeff\u200b\x1a ]*|```[a-z]*")


class Row(NamedTuple):
    """A row that is not blank. Its number is the one that an editor or a spreadsheet shows."""

    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Listed(NamedTuple):
    row: int
    name: str
    ability: Ability


class Reading(NamedTuple):
    """`titles` are the rows above the list that were passed over."""

    skills: list[Listed]
    titles: list[Row]


def row_of(number: int, cells: Sequence[str]) -> Row | None:
    """None if it is blank, a line drawn across the page, or a chat message's code fence."""
    tidy = tuple(" ".join(cell.split()) for cell in cells[:MOST_COLUMNS])
    return None if _NOTHING.fullmatch("".join(tidy)) else Row(number, tidy)


def fault(row: int, cause: str) -> BadInput:
    return BadInput(f"Row {row}: {cause}")


def too_many_rows() -> BadInput:
    return BadInput(f"The list runs past row {MOST_ROWS:,}. Delete the rows below the last skill.")


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”"
