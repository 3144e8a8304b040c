"""Laying out the chart of scores over adventures. The template draws it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from charforge.characters.progress import ScoreHistory

WIDTH, HEIGHT = 360, 210
LEFT, RIGHT, TOP, BOTTOM = 26, 348, 10, 182
MOST_LINES = 6
MOST_LABELS = 8
# Lines at the same score are drawn side by side, so that none hides another.
SPREAD = 1.8


class Line(NamedTuple):
    score: ScoreHistory
    points: list[tuple[float, float]]


class Chart(NamedTuple):
    lines: list[Line]
    x_labels: list[tuple[float, str]]
    y_labels: list[tuple[float, int]]


def moved(scores: Sequence[ScoreHistory]) -> list[ScoreHistory]:
    """The scores that ever changed, greatest gain first."""
    changed = [each for each in scores if set(each["by_adventure"]) != {each["start"]}]
    return sorted(changed, key=lambda each: each["start"] - each["now"])


def score_chart(scores: Sequence[ScoreHistory], adventures: Sequence[int]) -> Chart:
    scores = scores[:MOST_LINES]
    series = [[each["start"], *each["by_adventure"]] for each in scores]
    low, high = min(map(min, series)) - 1, max(map(max, series)) + 1

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / len(adventures), 1)

    def y(value: int, nudge: float = 0) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low) + nudge, 1)

    lines = [
        Line(
            score,
            [(x(step), y(v, (n - len(scores) / 2) * SPREAD)) for step, v in enumerate(values)],
        )
        for n, (score, values) in enumerate(zip(scores, series, strict=True))
    ]
    names = ["Start", *map(str, adventures)]
    return Chart(
        lines,
        [(x(step), names[step]) for step in range(0, len(names), ceil(len(names) / MOST_LABELS))],
        [(y(value), value) for value in range(low, high + 1, ceil((high - low) / MOST_LABELS))],
    )
