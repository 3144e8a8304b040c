"""Checking that a log adds up to its sheet, whether it is stored or comes in a file."""

from collections.abc import Iterable, Iterator

from rolls.fields import Sheet
from rolls.i18n import _


class Replay:
    """Starts from a creation's rows of field, name and value."""

    def __init__(self, start: Iterable[tuple[str, str, int]]) -> None:
        self.sheet = Sheet({field: value for field, _name, value in start})

    def apply(self, field: str, before: int, after: int) -> str | None:
        """Returns a fault if the change does not follow from the sheet so far."""
        stood, self.sheet[field] = self.sheet[field], after
        if stood == before:
            return None
        return f"changes {field} from {before} when it stood at {stood}"

    def differences(self, stored: Sheet) -> Iterator[str]:
        for field in sorted(stored.keys() | self.sheet.keys()):
            if stored[field] != self.sheet[field]:
                yield _(
                    "{name} is {stored} on the sheet and {logged} by the log",
                    name=field,
                    stored=stored[field],
                    logged=self.sheet[field],
                )
