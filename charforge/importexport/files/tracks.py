"""Holding a file's tracks to their bounds, as far as play does."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from rolls.fields import BILLION, Range, Sheet
from rolls.phrases import Wording
from rolls.ruleset import Ruleset

# The phrases of a change of rules that can leave a number outside its bounds.
_MOVES_BOUNDS = {
    "track.least",
    "track.most",
    "track.maximum",
    "track.starts_full",
    "rules.new_tracks",
}


class TrackBounds(NamedTuple):
    """`capped` gives the field that each maximum is of."""

    ranges: Mapping[str, Range]
    capped: Mapping[str, str]

    @classmethod
    def of(cls, rules: Ruleset) -> Self:
        ranges = {field: spec.range for field, spec in rules.track_fields.items()}
        return cls(ranges, {x.max_field: x.field for x in rules.tracks if x.max_field})

    def allows(self, field: str, value: int, before: Sheet) -> bool:
        """A number that other rules left outside may move back, and a maximum may rise to it."""
        if field not in self.ranges:
            return True
        reach = list(self.ranges[field])
        reach += [before[each] for each in (field, self.capped.get(field, field)) if each in before]
        return min(reach) <= value <= max(reach)

    def overfull(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        for most, field in self.capped.items():
            if most in sheet and sheet[field] > sheet[most]:
                yield field, most


UNKNOWN = TrackBounds({}, {})
# Every game had these.
OF_VERSION_1 = TrackBounds(
    {
        "gold": Range(0, BILLION),
        "xp": Range(0, BILLION),
        "weeks": Range(0, 9_999),
        "hp": Range(-999, 9_999),
        "max_hp": Range(1, 9_999),
        "armor_class": Range(-99, 99),
    },
    {"max_hp": "hp"},
)


def moves_bounds(summary: Wording | list[Wording] | int) -> bool:
    if isinstance(summary, dict):
        return summary["key"] in _MOVES_BOUNDS or moves_bounds(list(summary["values"].values()))
    return isinstance(summary, list) and any(map(moves_bounds, summary))
