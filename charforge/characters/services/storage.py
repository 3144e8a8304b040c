"""Storing a character's numbers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import F
from django.db.models.lookups import GreaterThanOrEqual

from charforge.characters.models import Character, Score
from charforge.core.db.bulk import insert_rows
from charforge.core.db.prepared import PreparedUpdate, Update
from rolls import fields
from rolls.errors import Refused
from rolls.fields import Sheet

Deltas = dict[str, float]


def insert_characters(rolled: Sequence[tuple[Character, Sheet]]) -> None:
    for character, sheet in rolled:
        for field in fields.FIXED_FIELDS:
            setattr(character, field, sheet[field])
    Character.objects.bulk_create([character for character, _ in rolled])
    _insert_scores(
        (character.pk, field, value)
        for character, sheet in rolled
        for field, value in sheet.items()
        if fields.is_score(field)
    )


def _insert_scores(scores: Iterable[tuple[int, str, int]]) -> None:
    rows = [(*score, 0, 0) for score in scores]
    insert_rows(Score, ("character", "key", "value", "ticks", "due"), rows)


class SheetUpdates:
    """Collects changes, then stores them together: a party takes as few statements as one."""

    def __init__(self) -> None:
        self._tallies: dict[int, Deltas] = defaultdict(dict)
        self._scores: dict[tuple[int, str], Deltas] = defaultdict(dict)
        self._bars: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._new: list[tuple[int, str, int]] = []

    def add_scores(self, owner: int, changes: Iterable[fields.FieldChange]) -> None:
        self._new += [(owner, key, now) for key, _, now in changes]

    def add(
        self, owner: int, changes: Iterable[fields.FieldChange], after: Sheet, luck: Deltas
    ) -> None:
        self._tallies[owner].update(luck)
        bars_changed = False
        for field, was, now in changes:
            if key := fields.target_of(field):
                column = {fields.tick(key): "ticks", fields.due(key): "due"}.get(field, "value")
                self._scores[owner, key][column] = now - was
            elif field in fields.FIXED_FIELDS:
                self._tallies[owner][field] = now - was
            else:
                bars_changed = True
        if bars_changed:
            self._bars[tuple(fields.barred_spells(after))].append(owner)

    def store(self) -> None:
        _insert_scores(self._new)
        _step({(owner, ""): deltas for owner, deltas in self._tallies.items()}, of_score=False)
        _step(self._scores, of_score=True)
        for spells, owners in self._bars.items():
            Character.objects.filter(pk__in=owners).update(barred_spells=list(spells))


_SPENDABLE = ("ticks", "due", fields.GOLD, fields.WEEKS)


def _step(rows: Mapping[tuple[int, str], Deltas], *, of_score: bool) -> None:
    """Move each owner's score of that key, or else their fixed fields."""
    columns = tuple(sorted({column for deltas in rows.values() for column in deltas}))
    calls = [
        (*row, *(deltas.get(column, 0) for column in columns))
        for row, deltas in rows.items()
        if deltas
    ]
    if _stepped.many(calls, columns=columns, of_score=of_score) != len(calls):
        raise Refused("The sheet changed just now, so nothing was done. Look at it and try again.")


@PreparedUpdate
def _stepped(
    owner: int, key: str, *deltas: float, columns: tuple[str, ...], of_score: bool
) -> Update:
    steps = {column: F(column) + delta for column, delta in zip(columns, deltas, strict=True)}
    # Spend only what is still there, whatever the caller believed.
    affordable: list[GreaterThanOrEqual[int]] = [
        GreaterThanOrEqual(steps[column], 0) for column in _SPENDABLE if column in steps
    ]
    if of_score:
        return Score.objects.filter(*affordable, character=owner, key=key), steps
    return Character.objects.filter(*affordable, pk=owner), steps
