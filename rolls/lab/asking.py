"""Reading the lists of dice that the lab is asked about."""

from collections.abc import Sequence

from rolls.errors import BadInput
from rolls.notation import Expression, NotationError, parse
from rolls.odds import Distribution, TooCostly, distribution
from rolls.odds.cost import require_affordable_together
from rolls.odds.estimates import estimate

MOST_SIDE_BY_SIDE = 6


def items(text: str, most: int, field: str) -> list[str]:
    """Commas separate them, since dice notation has none."""
    found = [item.strip() for item in text.split(",") if item.strip()]
    if not 1 <= len(found) <= most:
        raise BadInput(f"Give from 1 to {most}, with commas between them, such as 3d6, d20.", field)
    return found


def expression_in(text: str, field: str) -> Expression:
    try:
        expression = parse(text)
        expression.require_names(())
    except NotationError as error:
        raise BadInput(f"“{text[:40]}” cannot be read. {error.detail}", field) from None
    return expression


def expressions_in(text: str, most: int, field: str) -> list[Expression]:
    return list(dict.fromkeys(expression_in(item, field) for item in items(text, most, field)))


def odds_of(**by_field: Sequence[Expression]) -> dict[Expression, Distribution]:
    """All the fields share one cost cap, and the one that passes it is refused before counting."""
    asked: list[Expression] = []
    for field, expressions in by_field.items():
        asked += [each for each in expressions if each not in asked]
        try:
            require_affordable_together([estimate(each.tree) for each in asked])
        except TooCostly as error:
            raise BadInput(error.detail, field) from None
    return {expression: distribution(expression) for expression in asked}


def side_by_side(dice: str) -> dict[Expression, Distribution]:
    return odds_of(dice=expressions_in(dice, MOST_SIDE_BY_SIDE, "dice"))
