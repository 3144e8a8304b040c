"""The refusal of an expression, pointing at the place."""

from rolls.errors import BadInput
from rolls.i18n import _


class NotationError(BadInput):
    """`position` counts from 0, and the message from 1, as a reader does."""

    def __init__(self, reason: str, position: int, found: str = "") -> None:
        if found:
            detail = _(
                "At character {place} ({found}): {reason}.",
                place=position + 1,
                found=_quoted(found),
                reason=reason,
            )
        else:
            detail = _("At character {place}: {reason}.", place=position + 1, reason=reason)
        super().__init__(detail, "expression")
        self.position = position


def _quoted(found: str) -> str:
    # NUL and lone surrogates can be neither shown, stored nor encoded.
    return f'"{found}"' if found.isprintable() else f"U+{ord(found[0]):04X}"
