"""From a file or pasted text to the skills that it lists."""

import csv
import re
from io import StringIO

from charforge.importexport.skill_list.abilities import Abilities
from charforge.importexport.skill_list.rows import (
    HOW,
    MOST_ROWS,
    Reading,
    TableRow,
    fault,
    row_of,
    too_many_rows,
)
from charforge.importexport.skill_list.tables import read_table, table_rows
from charforge.importexport.skill_list.typed import read_typed, typed_rows
from charforge.importexport.text import decode
from rolls.errors import BadInput
from rolls.i18n import _

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SEPARATORS = ",;\t|"
# Excel's way to name the separator.
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)


def read_file(data: bytes, abilities: Abilities) -> Reading:
    if data.startswith(_OLD_OFFICE):
        raise BadInput(
            _("This is an old .xls file, or one with a password. Save it as xlsx or CSV.")
        )
    if not data.startswith(_ZIP):
        return read_text(decode(data), abilities)
    # Only now, since openpyxl would cost every worker 6 MB for a file that few GMs ever send.
    from charforge.importexport.skill_list import workbooks

    for rows in workbooks.sheets(data):
        if table_rows(rows, abilities) or typed_rows(rows, abilities):
            if rows[-1].number > MOST_ROWS:
                raise too_many_rows()
            read = read_table if _is_table(rows, rows, abilities) else read_typed
            return _some(read(rows, abilities))
    raise BadInput(
        _("No sheet lists skills with the abilities of these rules. {advice}", advice=_(HOW))
    )


def read_text(text: str, abilities: Abilities) -> Reading:
    text = re.sub("\r\n?", "\n", text).lstrip("\ufeff").rstrip(f" \n\x1a{_SEPARATORS}")
    if text.count("\n") >= MOST_ROWS:
        raise too_many_rows()
    stated = _SEPARATOR_LINE.match(text)
    text = text[stated.end() :] if stated else text
    lines = [row for each in enumerate(text.split("\n"), 1) if (row := row_of(each[0], each[1:]))]
    # The right separator is the one that puts abilities in cells of their own.
    splits = (_split(text, each) for each in (stated[1] if stated else _SEPARATORS))
    table, unclosed = max(splits, key=lambda split: table_rows(split[0], abilities))
    if not _is_table(table, lines, abilities):
        return _some(read_typed(lines, abilities))
    if unclosed:
        raise fault(unclosed, _("a quotation mark is opened and never closed."))
    return _some(read_table(table, abilities))


def _is_table(table: list[TableRow], lines: list[TableRow], abilities: Abilities) -> bool:
    return table_rows(table, abilities) > typed_rows(lines, abilities)


def _some(reading: Reading) -> Reading:
    if not reading.skills:
        raise BadInput(_("The list has no skills in it. {advice}", advice=_(HOW)))
    return reading


def _split(text: str, separator: str) -> tuple[list[TableRow], int | None]:
    """The rows, and the number of one whose open quotation mark swallows all that follows."""
    records, number = [], 1
    try:
        reader = csv.reader(StringIO(f"{text}\n\n"), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            records.append((number, cells))
            number = reader.line_num + 1
    except (csv.Error, ValueError):
        raise fault(number, _("it cannot be split into cells.")) from None
    last_number, last_cells = records[-1]
    rows = [row for record in records if (row := row_of(*record))]
    return rows, last_number if last_cells else None
