"""The grammar, and the tree that its rules build."""

from lark import Lark, Token, Transformer, v_args

from rolls.i18n import _
from rolls.notation.errors import NotationError
from rolls.notation.limits import MAX_MAGNITUDE
from rolls.notation.pools import Modifier, build_pool
from rolls.notation.tree import Node, Number, Operation, Variable, negated

# Letter cases and digits are spelled out: re.IGNORECASE and \d match far beyond ASCII.
_GRAMMAR = r"""
?start: sum
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product (TIMES | DIVIDE) signed -> operation
?signed: atom | MINUS signed -> negation
?atom: NUMBER -> number | NAME -> name | pool | _OPEN sum _CLOSE
pool: [NUMBER] D (NUMBER | PERCENT) modifier*
modifier: SELECT [NUMBER] | REROLL NUMBER | EXPLODE

NUMBER: /[0-9]+/
NAME: /@[a-zA-Z][a-zA-Z0-9]*(\.[mM][oO][dD])?/
SELECT.2: /[kKdD][hHlL]/
D: /[dD]/
PERCENT: "%"
REROLL: /[rR]/
EXPLODE: "!"
PLUS: "+"
MINUS: /[-\u2212\u2013]/
TIMES: /[*xX\u00d7]/
DIVIDE: /[\/\u00f7]/
_OPEN: "("
_CLOSE: ")"
%ignore /\s+/
"""

_OPERATORS = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "DIVIDE": "/"}


@v_args(inline=True)
class _TreeBuilder(Transformer[Token, Node]):
    def number(self, digits: Token) -> Node:
        if int(digits) > MAX_MAGNITUDE:
            reason = _("a number can be at most {most:,}", most=MAX_MAGNITUDE)
            raise NotationError(reason, digits.start_pos or 0)
        return Number(int(digits))

    def name(self, token: Token) -> Node:
        return Variable(token.removeprefix("@").lower(), token.start_pos or 0)

    def modifier(self, mark: Token, amount: Token | None = None) -> Modifier:
        return Modifier(mark, amount)

    def pool(self, count: Token | None, d: Token, sides: Token, *modifiers: Modifier) -> Node:
        return build_pool(count, d, sides, modifiers)

    def negation(self, _minus: Token, operand: Node) -> Node:
        return negated(operand)

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Operation(_OPERATORS[sign.type], left, right, sign.start_pos or 0)


PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_TreeBuilder())
