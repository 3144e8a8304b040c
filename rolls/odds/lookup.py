"""Finds an expression's distribution, remembering recent ones in bounded memory."""

from functools import lru_cache

from rolls.notation import Expression
from rolls.odds.cost import require_affordable
from rolls.odds.counting import count_ways
from rolls.odds.distributions import Distribution
from rolls.odds.estimates import estimate

# Small and large ones are kept apart, so that the lab's large ones cannot push out the sheets'.
_SMALL_BYTES, _SMALL_KEPT = 16_000, 128
# Enough for any dice that a ruleset may roll in play. Larger ones are counted each time.
_LARGE_BYTES, _LARGE_KEPT = 1_000_000, 4


def distribution(expression: Expression) -> Distribution:
    """Raises TooCostly, before any counting, if the answer would be slow or very long."""
    return _if_small(expression) or _if_large(expression) or _count(expression)


@lru_cache(maxsize=_SMALL_KEPT)
def _if_small(expression: Expression) -> Distribution | None:
    return _if_within(_SMALL_BYTES, expression)


@lru_cache(maxsize=_LARGE_KEPT)
def _if_large(expression: Expression) -> Distribution | None:
    return _if_within(_LARGE_BYTES, expression)


def _if_within(most_bytes: int, expression: Expression) -> Distribution | None:
    expression.require_names(())
    cost = estimate(expression.tree)
    require_affordable(cost)
    return _count(expression) if cost.stored_bytes <= most_bytes else None


def _count(expression: Expression) -> Distribution:
    return Distribution(count_ways(expression.tree))
