"""The nodes of a parsed expression. Positions serve error messages, so equality ignores them."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from rolls.notation.limits import MAX_EXPLOSIONS

ARITHMETIC: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "ceil": lambda dividend, divisor: -(-dividend // divisor),
    "min": min,
    "max": max,
}


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    position: int = field(compare=False)


@dataclass(frozen=True, slots=True)
class Selection:
    """Which dice of a pool count, as written: `rule` is kh, kl, dh or dl."""

    rule: str
    amount: int


@dataclass(frozen=True, slots=True)
class DiceTerm:
    """Like dice rolled together, such as `4d6r1kh3`."""

    count: int
    sides: int
    position: int = field(compare=False)
    rerolls: frozenset[int] = frozenset()
    explodes: bool = False
    selection: Selection | None = None

    @property
    def kept(self) -> int:
        if self.selection is None:
            return self.count
        amount = self.selection.amount
        return amount if self.selection.rule in ("kh", "kl") else self.count - amount

    @property
    def keeps_highest(self) -> bool:
        return self.selection is None or self.selection.rule in ("kh", "dl")

    @property
    def most_per_die(self) -> int:
        return self.sides * (1 + MAX_EXPLOSIONS) if self.explodes else self.sides

    @property
    def least_per_die(self) -> int:
        # An exploding d1 has no face that stops it.
        return self.most_per_die if self.sides == 1 else 1


@dataclass(frozen=True, slots=True)
class Negation:
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Operation:
    """`operator` is a key of ARITHMETIC. `min(a, b, c)` is held as `min(min(a, b), c)`."""

    operator: str
    left: "Node"
    right: "Node"
    position: int = field(compare=False)


Leaf = Number | Variable | DiceTerm
Node = Leaf | Negation | Operation


def leaves(node: Node) -> Iterator[Leaf]:
    """Left to right, as written."""
    if isinstance(node, Operation):
        yield from leaves(node.left)
        yield from leaves(node.right)
    elif isinstance(node, Negation):
        yield from leaves(node.operand)
    else:
        yield node


def negated(node: Node) -> Node:
    """Two minus signs cancel, so that a long run of them cannot make a deep tree."""
    return node.operand if isinstance(node, Negation) else Negation(node)
