"""Writes a tree as tidy text, with only the brackets that it needs."""

from collections.abc import Mapping
from dataclasses import replace

from rolls.notation.tree import DiceTerm, Negation, Node, Number, Operation, Variable, negated

_SIGNS = {"+": "+", "-": "\N{MINUS SIGN}", "*": "\N{MULTIPLICATION SIGN}", "/": "/"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_OPPOSITE = {"+": "-", "-": "+"}
_ZERO = Number(0)


def display(node: Node) -> str:
    match node:
        case Number(value):
            return str(value)
        case Variable(name):
            return f"@{name}"
        case DiceTerm():
            return _pool_text(node)
        case Negation(operand):
            return _SIGNS["-"] + _bracketed(operand, needed=isinstance(operand, Operation))
        case Operation():
            return _operation_text(node)


def filled_in(node: Node, values: Mapping[str, int]) -> Node:
    """The tree with numbers in place of the names in `values`."""
    match node:
        case Variable(name) if name in values:
            return Number(values[name]) if values[name] >= 0 else Negation(Number(-values[name]))
        case Negation(operand):
            filled = filled_in(operand, values)
            return filled if filled == _ZERO else negated(filled)
        case Operation():
            return _filled_operation(node, values)
        case _:
            return node


def _filled_operation(node: Operation, values: Mapping[str, int]) -> Node:
    left, right = filled_in(node.left, values), filled_in(node.right, values)
    if node.operator in _OPPOSITE:
        if right == _ZERO:
            return left
        if left == _ZERO:
            return right if node.operator == "+" else negated(right)
        if isinstance(right, Negation):
            return Operation(_OPPOSITE[node.operator], left, right.operand, node.position)
    return replace(node, left=left, right=right)


def _pool_text(pool: DiceTerm) -> str:
    count = str(pool.count) if pool.count > 1 else ""
    rerolls = "".join(f"r{face}" for face in sorted(pool.rerolls))
    explosion = "!" if pool.explodes else ""
    selection = f"{pool.selection.rule}{pool.selection.amount}" if pool.selection else ""
    return f"{count}d{pool.sides}{rerolls}{explosion}{selection}"


def _operation_text(node: Operation) -> str:
    own = _PRECEDENCE[node.operator]
    left_is_looser = isinstance(node.left, Operation) and _PRECEDENCE[node.left.operator] < own
    right_is_tighter = not isinstance(node.right, Operation) or (
        _PRECEDENCE[node.right.operator] > own
    )
    left = _bracketed(node.left, needed=left_is_looser)
    right = _bracketed(node.right, needed=not right_is_tighter or _starts_with_minus(node.right))
    return f"{left} {_SIGNS[node.operator]} {right}"


def _starts_with_minus(node: Node) -> bool:
    while isinstance(node, Operation):
        node = node.left
    return isinstance(node, Negation)


def _bracketed(node: Node, *, needed: bool) -> str:
    return f"({display(node)})" if needed else display(node)
