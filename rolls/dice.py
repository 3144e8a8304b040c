"""Where die faces come from: the server's generator, or real dice at a table."""

import random
from collections.abc import Sequence
from typing import Literal, Protocol

from rolls.errors import BadInput

Source = Literal["server", "table"]
# Their highest face is printed 0, 00 or 000.
_MARKED_FROM_ZERO = (10, 100, 1000)


class Dice(Protocol):
    @property
    def source(self) -> Source: ...

    def roll(self, sides: int) -> int: ...


class ServerDice:
    source: Source = "server"

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()

    def roll(self, sides: int) -> int:
        return self._generator.randrange(sides) + 1


class DieNeeded(BadInput):
    """The faces ran out. Pages answer this by asking for the next one."""

    def __init__(self, sides: int, given: int) -> None:
        super().__init__(f"Too few dice: die {given + 1} is needed next, a d{sides}.", "dice")
        self.sides = sides
        self.asking = f"Roll a d{sides}"


class TableDice:
    """Faces that someone read off real dice, in the order that the rules roll them."""

    source: Source = "table"

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    @property
    def exhausted(self) -> bool:
        return self._used == len(self._faces)

    def roll(self, sides: int) -> int:
        if self.exhausted:
            raise DieNeeded(sides, self._used)
        face = self._faces[self._used]
        self._used += 1
        if face == 0 and sides in _MARKED_FROM_ZERO:
            return sides
        if not 1 <= face <= sides:
            raise BadInput(f"Die {self._used} is a d{sides}, so it cannot show {face}.", "dice")
        return face

    def require_all_used(self) -> None:
        if not self.exhausted:
            raise BadInput(
                f"Too many dice: this roll takes {self._used}, not {len(self._faces)}.", "dice"
            )
