"""Laying out the chart of scores over adventures. The template draws it.

Each score has a lane to itself, since scores are often equal and one line would hide another.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from charforge.characters.queries.progress import ScoreHistory, has_moved
from rolls.i18n import _

LEFT, RIGHT, TOP, BOTTOM = 22, 342, 18, 42
MARK_WIDTH = 20
MOST_LANES = 6
MOST_LABELS = 8


class ChartLane(NamedTuple):
    """`marks` are the points that get their score written beside them."""

    score: ScoreHistory
    points: list[tuple[float, float]]
    marks: list[tuple[float, float, int]]


class Chart(NamedTuple):
    lanes: list[ChartLane]
    adventures: list[str]
    x_labels: list[tuple[float, str]]


def moved(scores: Sequence[ScoreHistory]) -> list[ScoreHistory]:
    """The scores that ever changed, greatest gain first."""
    return sorted(filter(has_moved, scores), key=lambda each: each["start"] - each["now"])


def score_chart(scores: Sequence[ScoreHistory], adventures: Sequence[int]) -> Chart:
    scores = scores[:MOST_LANES]
    # Adventure 0 is all that happened before the character was brought in.
    names = [_("Start"), *(str(number or _("Earlier")) for number in adventures)]
    xs = [round(LEFT + (RIGHT - LEFT) * step / len(adventures), 1) for step in range(len(names))]
    # One scale for all, so that a steeper line is a greater gain.
    span = max(max(values) - min(values) for values in map(_values, scores)) or 1
    labels = list(zip(xs, names, strict=True))[:: ceil(len(names) / MOST_LABELS)]
    return Chart([_lane(each, xs, span) for each in scores], names[1:], labels)


def _values(score: ScoreHistory) -> list[int]:
    return [score["start"], *score["by_adventure"]]


def _lane(score: ScoreHistory, xs: Sequence[float], span: int) -> ChartLane:
    values = _values(score)
    low = min(values)
    ys = [round(BOTTOM - (BOTTOM - TOP) * (value - low) / span, 1) for value in values]
    marks = [(xs[0], ys[0], values[0])]
    for x, y, before, value in zip(xs[1:], ys[1:], values, values[1:], strict=False):
        if value != before and x - marks[-1][0] >= MARK_WIDTH:
            marks.append((x, y, value))
    return ChartLane(score, list(zip(xs, ys, strict=True)), marks)
