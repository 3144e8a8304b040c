"""A ruleset's tests, such as `@roll = 100 or @roll >= 96 and @needed < 50`.

`and` binds tighter than `or`. A formula with no comparison holds unless it comes to 0.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, reduce
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rolls.errors import BadInput
from rolls.i18n import _
from rolls.notation import Expression, parse
from rolls.notation.tree import ARITHMETIC, Negation, Node, Number, Operation, Variable

Values = Mapping[str, int]
Test = Callable[[Values], bool]

_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "="}
_SIGN = re.compile(f"({'|'.join([*_SPELLINGS, *_COMPARISONS])})")


class Relation(NamedTuple):
    left: Expression
    sign: str
    right: Expression


class Clause(NamedTuple):
    """It holds if every comparison of any one alternative does."""

    alternatives: tuple[tuple[Relation, ...], ...]
    test: Test

    def formulas(self) -> Iterator[Expression]:
        for alternative in self.alternatives:
            for each in alternative:
                yield from (each.left, each.right)

    @property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(formula.names for formula in self.formulas()))

    def holds(self, values: Values) -> bool:
        return self.test(values)


@lru_cache(maxsize=1024)
def read_clause(text: str) -> Clause:
    alternatives = tuple(
        tuple(map(_comparison, re.split(r"(?i)\sand\s", alternative)))
        for alternative in re.split(r"(?i)\sor\s", text)
    )
    return Clause(
        alternatives, reduce(_either, (reduce(_both, map(_test, x)) for x in alternatives))
    )


def _comparison(text: str) -> Relation:
    left, sign, right, *more = _SIGN.split(text if _SIGN.search(text) else f"{text} != 0")
    if more:
        raise BadInput(_("Put “and” or “or” between two comparisons."))
    found = Relation(parse(left), _SPELLINGS.get(sign, sign), parse(right))
    if found.left.has_dice or found.right.has_dice:
        raise BadInput(_("A comparison cannot roll dice."))
    return found


def _either(one: Test, other: Test) -> Test:
    return lambda values: one(values) or other(values)


def _both(one: Test, other: Test) -> Test:
    return lambda values: one(values) and other(values)


def _test(comparison: Relation) -> Test:
    left, right = _compiled(comparison.left.tree), _compiled(comparison.right.tree)
    compare = _COMPARISONS[comparison.sign]
    return lambda values: compare(left(values), right(values))


def _compiled(node: Node) -> Callable[[Values], int]:
    """Not `evaluate`, which checks its bounds each time: a band is tested on every face."""
    match node:
        case Number(value):
            return lambda _values: value
        case Variable(name):
            return operator.itemgetter(name)
        case Negation(operand):
            return _compiled(Operation("-", Number(0), operand, position=0))
    assert isinstance(node, Operation)
    combine, left, right = ARITHMETIC[node.operator], _compiled(node.left), _compiled(node.right)
    return lambda values: combine(left(values), right(values))


def _readable(text: str) -> str:
    try:
        read_clause(text)
    except BadInput as error:
        raise ValueError(error.detail) from None
    return " ".join(text.split())


When = Annotated[str, Field(max_length=200), AfterValidator(_readable)]
