"""Refuses odds that would be slow to count or too long to show. icepool refuses nothing."""

from collections.abc import Sequence

from rolls.errors import BadInput
from rolls.i18n import _, ngettext
from rolls.odds.estimates import Estimate

MAX_OUTCOMES = 10_000
# Also keeps icepool's recursion, one level for each face of a selected die, near 400 at most.
MAX_MICROSECONDS = 200_000
# Several rolls share less, since comparing them takes time too.
MAX_MICROSECONDS_TOGETHER = 120_000


class TooCostly(BadInput):
    """The expression can be rolled, but its exact odds are out of reach."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            _("{reason} Try fewer dice, or dice with fewer sides.", reason=reason), "expression"
        )


def require_affordable(cost: Estimate) -> None:
    if cost.outcomes > MAX_OUTCOMES:
        raise TooCostly(
            ngettext(
                "That roll could have over {count:,} total, too many to list.",
                "That roll could have over {count:,} totals, too many to list.",
                MAX_OUTCOMES,
            )
        )
    if cost.microseconds > MAX_MICROSECONDS:
        raise TooCostly(_("The exact odds of that roll would take too long to work out."))


def require_affordable_together(costs: Sequence[Estimate]) -> None:
    for cost in costs:
        require_affordable(cost)
    if sum(cost.outcomes for cost in costs) > MAX_OUTCOMES:
        raise TooCostly(
            ngettext(
                "Together those rolls could have over {count:,} total.",
                "Together those rolls could have over {count:,} totals.",
                MAX_OUTCOMES,
            )
        )
    if len(costs) > 1 and sum(cost.microseconds for cost in costs) > MAX_MICROSECONDS_TOGETHER:
        raise TooCostly(_("Together those rolls would take too long to work out."))
