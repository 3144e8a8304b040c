"""Refuses odds that would be slow to count or too long to show. icepool refuses nothing."""

from collections.abc import Sequence

from rolls.errors import BadInput
from rolls.odds.estimates import Estimate

MAX_OUTCOMES = 10_000
# Also keeps icepool's recursion, one level for each face of a selected die, near 400 at most.
MAX_MICROSECONDS = 200_000
# Several rolls share less, since comparing them takes time too.
MAX_MICROSECONDS_TOGETHER = 120_000


class TooCostly(BadInput):
    """The expression can be rolled, but its exact odds are out of reach."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Try fewer dice, or dice with fewer sides.", "expression")


def require_affordable(cost: Estimate) -> None:
    if cost.outcomes > MAX_OUTCOMES:
        raise TooCostly(f"That roll could have over {MAX_OUTCOMES:,} totals, too many to list.")
    if cost.microseconds > MAX_MICROSECONDS:
        raise TooCostly("The exact odds of that roll would take too long to work out.")


def require_affordable_together(costs: Sequence[Estimate]) -> None:
    for cost in costs:
        require_affordable(cost)
    if sum(cost.outcomes for cost in costs) > MAX_OUTCOMES:
        raise TooCostly(f"Together those rolls could have over {MAX_OUTCOMES:,} totals.")
    if len(costs) > 1 and sum(cost.microseconds for cost in costs) > MAX_MICROSECONDS_TOGETHER:
        raise TooCostly("Together those rolls would take too long to work out.")
