"""The refusal of an expression, pointing at the place."""

from rolls.errors import BadInput


class NotationError(BadInput):
    """`position` counts from 0, and the message from 1, as a reader does."""

    def __init__(self, reason: str, position: int, found: str = "") -> None:
        place = f"At character {position + 1}"
        if found:
            place += f" ({_quoted(found)})"
        super().__init__(f"{place}: {reason}.", "expression")
        self.position = position


def _quoted(found: str) -> str:
    # NUL and lone surrogates can be neither shown, stored nor encoded.
    return f'"{found}"' if found.isprintable() else f"U+{ord(found[0]):04X}"
