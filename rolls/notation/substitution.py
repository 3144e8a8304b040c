"""Puts whole expressions in place of names."""

from collections.abc import Mapping

from rolls.notation.display import display, filled_in
from rolls.notation.expression import Expression
from rolls.notation.limits import MAX_CHARACTERS
from rolls.notation.parsing import parse


def substituted(expression: Expression, replacements: Mapping[str, Expression]) -> Expression:
    """Other names stay, as do those in a replacement. Raises NotationError past a limit."""
    trees = {name: replacements[name].tree for name in expression.names if name in replacements}
    if not trees:
        return expression
    text = display(filled_in(expression.tree, trees))
    # Parsing checks every limit, and gives positions in the new text.
    return parse(text if len(text) <= MAX_CHARACTERS else text.replace(" ", ""))
