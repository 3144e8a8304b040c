"""Finds an expression's distribution, remembering recent ones in bounded memory."""

from collections.abc import Mapping
from functools import lru_cache

from rolls.notation import Expression
from rolls.notation.rolling import NO_VALUES
from rolls.odds.cost import require_affordable
from rolls.odds.counting import count_ways
from rolls.odds.distributions import Distribution
from rolls.odds.estimates import estimate

_SMALL_BYTES = 50_000

_UsedValues = frozenset[tuple[str, int]]


def distribution(expression: Expression, values: Mapping[str, int] = NO_VALUES) -> Distribution:
    """Raises TooCostly, before any counting, if the answer would be slow or very long."""
    expression.require_values(values)
    # Only the values in use go into the key, so that different characters share an entry.
    used = frozenset((name, values[name]) for name in expression.names)
    return _if_small(expression, used) or _large(expression, used)


@lru_cache(maxsize=256)
def _if_small(expression: Expression, used: _UsedValues) -> Distribution | None:
    cost = estimate(expression.tree, dict(used))
    require_affordable(cost)
    return _calculate(expression, used) if cost.stored_bytes <= _SMALL_BYTES else None


# A large distribution can take megabytes, so only a few are kept.
@lru_cache(maxsize=4)
def _large(expression: Expression, used: _UsedValues) -> Distribution:
    return _calculate(expression, used)


def _calculate(expression: Expression, used: _UsedValues) -> Distribution:
    return Distribution(count_ways(expression.tree, dict(used)))
