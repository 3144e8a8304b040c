"""A parsed expression."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rolls.i18n import _
from rolls.messages import listed
from rolls.notation.bounds import bounds
from rolls.notation.display import display, filled_in
from rolls.notation.errors import NotationError
from rolls.notation.tree import Negation, Node, Number, Variable, leaves

_Values = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Expression:
    """Made by `parse`. Two are equal when their canonical `text` is."""

    text: str
    tree: Node = field(compare=False, repr=False)
    names: frozenset[str] = field(compare=False, repr=False)
    has_dice: bool = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def text_with(self, values: Mapping[str, int]) -> str:
        """The text with values in place of names. A name with no value stays as it is."""
        return _text_with(self, self._own(values)) if self.names else self.text

    def require_names(self, allowed: Collection[str]) -> None:
        if self.names.issubset(allowed):
            return
        for leaf in leaves(self.tree):
            if isinstance(leaf, Variable) and leaf.name not in allowed:
                raise NotationError(_name_advice(allowed), leaf.position, f"@{leaf.name}")

    def require_values(self, values: Mapping[str, int]) -> None:
        """Every name has a value, and those values keep the result within the limit."""
        if self.names:
            self.require_names(values)
            _require_bounds(self, self._own(values))

    def _own(self, values: Mapping[str, int]) -> _Values:
        return tuple([(name, values[name]) for name in self.names if name in values])


# A new character rolls one formula for dozens of skills, with only a few different values.
@lru_cache(maxsize=128)
def _text_with(expression: Expression, values: _Values) -> str:
    numbers: dict[str, Node] = {
        name: Number(value) if value >= 0 else Negation(Number(-value)) for name, value in values
    }
    return display(filled_in(expression.tree, numbers))


@lru_cache(maxsize=128)
def _require_bounds(expression: Expression, values: _Values) -> None:
    bounds(expression.tree, dict(values))


def _name_advice(allowed: Collection[str]) -> str:
    if not allowed:
        return _("names cannot be used here, so write the number instead")
    names = listed(f"@{name}" for name in sorted(allowed))
    return _("unknown name; expected one of {names}", names=names)
