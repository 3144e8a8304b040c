"""Asking for the faces of real dice. Nothing is stored until all of them are in."""

from typing import NamedTuple

from django.http import QueryDict

from charforge.web.forms import ENVELOPE
from rolls.dice import DieNeeded
from rolls.errors import DomainError
from rolls.i18n import _
from rolls.messages import listed

MOST_KEYS = 20
_OWN_FIELDS = ("dice", "asking", "sides", "origin")


class Keypad(NamedTuple):
    """It sends the request that it `carried` over from the `origin` form again, with the faces."""

    origin: str
    asking: str
    sides: int
    faces: str
    carried: list[tuple[str, str]]
    complaint: str = ""

    @property
    def circumstances(self) -> str:
        """Those of the tap that opened it, which the page's own controls may no longer show."""
        sent = dict(self.carried)
        difficulty, modifier = sent.get("difficulty", ""), sent.get("modifier", "")
        named = [{"hard": _("hard"), "extreme": _("extreme")}.get(difficulty, difficulty), modifier]
        secrecy = [_("in secret")] if sent.get("secret") == "true" else []
        return listed([each for each in named if each and each != "normal"] + secrecy)

    @property
    def keys(self) -> range:
        return range(1, self.sides + 1 if self.sides <= MOST_KEYS else 1)


def keypad_for(problem: DomainError, data: QueryDict, origin: str) -> Keypad | None:
    """Set if the rules want another die, or if a face that was tapped in needs correcting."""
    faces = "".join(f"{face} " for face in str(data.get("dice", "")).split())
    carried = [
        (name, value)
        for name, values in data.lists()
        for value in values
        if name not in (*ENVELOPE, *_OWN_FIELDS)
    ]
    if isinstance(problem, DieNeeded):
        return Keypad(origin, problem.asking, problem.sides, faces, carried)
    sides = str(data.get("sides", ""))
    if problem.field == "dice" and sides.isascii() and sides.isdigit() and len(sides) <= 4:
        return Keypad(origin, str(data.get("asking")), int(sides), faces, carried, problem.detail)
    return None
