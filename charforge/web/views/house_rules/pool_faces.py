"""Giving an ability that joins a draft its share of the pool."""

from collections.abc import Sequence
from statistics import mode

from charforge.web.views.house_rules.draft import RulesDraft
from charforge.web.views.house_rules.drafted_rules import faces_of
from rolls.notation.limits import MAX_DICE, MAX_SIDES
from rolls.text import plain_number

_COUNT, _SIDES = "generation.abilities.count", "generation.abilities.sides"


def share_of_pool(draft: RulesDraft, wanted: Sequence[int] = ()) -> str:
    """The `wanted` faces if they are free, or else as many as most abilities have.

    With too few free, the die gains sides and the pool gains dice, so that averages stay the same.
    """
    count, sides = (_whole(draft.settings[name]) for name in (_COUNT, _SIDES))
    if not (0 < count <= MAX_DICE and 0 < sides <= MAX_SIDES):
        return ""
    groups = [faces_of(row) for row in draft.abilities]
    taken = {str(face) for group in groups for face in group}
    free = [face for face in range(1, sides + 1) if str(face) not in taken]
    if wanted and set(wanted) <= set(free):
        return " ".join(map(str, wanted))
    width = mode([len(group) for group in groups if group] or [1])
    grown = sides + max(width - len(free), 0)
    if grown > sides:
        draft.settings |= {_COUNT: str(round(count * grown / sides)), _SIDES: str(grown)}
    return " ".join(map(str, [*free, *range(sides + 1, grown + 1)][:width]))


def _whole(text: str) -> int:
    """0 for what is no number, which the draft is refused for later."""
    digits = plain_number(text)
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0
