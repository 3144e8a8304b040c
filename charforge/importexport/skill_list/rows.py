"""What every kind of list is read into."""

from collections.abc import Sequence
from typing import NamedTuple

from charforge.importexport.words import says_nothing
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop
from rolls.ruleset import Ability

MOST_ROWS = 2_000
MOST_COLUMNS = 50
# Translators: the headings “Skill” and “Ability” are read only in English.
HOW = gettext_noop(
    "Write lines like “Dexterity: Piloting, Sleight”, or columns headed “Skill” and “Ability”."
)


class TableRow(NamedTuple):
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
    titles: list[TableRow]


def row_of(number: int, cells: Sequence[str]) -> TableRow | None:
    tidy = tuple(" ".join(cell.split()) for cell in cells[:MOST_COLUMNS])
    return None if says_nothing("".join(tidy)) else TableRow(number, tidy)


def fault(row: int, cause: str) -> BadInput:
    """`cause` is a whole, translated sentence."""
    return BadInput(_("Row {row}: {sentence}", row=row, sentence=cause))


def too_many_rows() -> BadInput:
    return BadInput(
        _("The list runs past row {row:,}. Delete the rows below the last skill.", row=MOST_ROWS)
    )
