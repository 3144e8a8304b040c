"""Replaying one character's log from a file, before any of it is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from charforge.characters.kinds import Kind
from charforge.importexport.files.entries import ChangeRecord, EntryRecord
from charforge.importexport.files.schema import CharacterRecord
from rolls import fields
from rolls.fields import Sheet
from rolls.mechanics.adjustments import is_running_total
from rolls.replay import Replay


def sheet_of(character: CharacterRecord) -> Sheet:
    stored: Mapping[str, object] = character
    named = (*fields.RELEASED.values(), *fields.COUNTERS)
    sheet = Sheet({field: value for field in named if type(value := stored[field]) is int})
    sheet.update(character["tracks"])
    sheet.update(fields.BAR + spell for spell in character["barred_spells"])
    for score in character["scores"]:
        key = score["key"]
        sheet.update({key: score["value"], fields.tick(key): score["ticks"]})
        sheet[fields.due(key)] = score["due"]
    return sheet


def _steps(entry: EntryRecord) -> Counter[str]:
    return Counter({each["field"]: each["after"] - each["before"] for each in entry["changes"]})


def _is_possible(field: str, value: int) -> bool:
    lowest, highest = fields.range_of(field)
    return lowest <= value <= (1 if field.startswith((fields.TICK, fields.BAR)) else highest)


class FileReplay(Replay):
    """Also holds the log to what play guarantees, since a later roll or undo builds on that."""

    def __init__(self, creation: EntryRecord) -> None:
        super().__init__(creation["detail"]["sheet"])
        self._creation = creation
        self._gear: Counter[str] = Counter()
        # For each field that undo must unwind in order, the standing entries that changed it.
        self._built_on: dict[str, list[str]] = defaultdict(list)

    def faults_of_start(self) -> Iterator[str]:
        for field, value in self.sheet.items():
            if not _is_possible(field, value) or (field == fields.SPELL_FAILURES and value):
                yield f"starts {field} at {value:,}, which no sheet can"
        if self.sheet[fields.UNARRANGED] and not self._kept_its_dice():
            yield "leaves scores to arrange without the dice and formulas that made them"

    def faults_of_step(self, entry: EntryRecord, undone: EntryRecord | None) -> Iterator[str]:
        if "item" in entry["detail"]:
            self._gear[entry["detail"]["item"]] += entry["detail"]["by"]
        if not (entry["changes"] or undone):
            return
        steps = _steps(entry)
        if len(steps) < len(entry["changes"]):
            yield "changes a field twice"
        for change in entry["changes"]:
            faults = list(self._faults_of_change(entry, change))
            if fault := self.apply(change["field"], change["before"], change["after"]):
                yield fault
            yield from faults
        barred = sum(step for field, step in steps.items() if field.startswith(fields.BAR))
        if barred != steps[fields.SPELL_FAILURES]:
            yield "bars another number of spells than failed"
        yield from self._unwind(steps, undone) if undone else self._build(steps, entry["id"])

    def faults_of_end(self, character: CharacterRecord) -> Iterator[str]:
        stored, was_brought_in = sheet_of(character), character["brought_in"]
        for field in sorted(filter(fields.is_score, stored.keys() ^ self.sheet.keys())):
            yield f"{field} is only {'on the sheet' if field in stored else 'in the log'}"
        yield from self.differences(stored)
        for item in character["gear"]:
            logged = self._gear[item["id"]]
            # Gear from a stat block is on the sheet from the start, with no entry.
            if item["quantity"] < logged or (item["quantity"] > logged and not was_brought_in):
                yield f"{item['name']} is {item['quantity']} on the sheet and {logged} by the log"

    def _kept_its_dice(self) -> bool:
        detail, rolled = self._creation["detail"], self._creation["rolls"]
        abilities = set(detail.get("abilities", ()))
        return "formulas" in detail and set() < abilities <= {roll["target"] for roll in rolled}

    def _faults_of_change(self, entry: EntryRecord, change: ChangeRecord) -> Iterator[str]:
        field, before, after = change["field"], change["before"], change["after"]
        if not _is_possible(field, after):
            yield f"takes {field} to {after:,}, which no sheet can hold"
        if entry["secret"]:
            yield f"changes {field} in secret"
        if entry["kind"] == Kind.NEW_SKILL:
            if field in self.sheet or not (fields.is_score(field) or fields.is_of_track(field)):
                yield f"rolls {field}, which is no new skill"
        elif not self._has(field):
            yield f"changes {field}, which is not on the sheet"
        elif before == after:
            yield f"changes {field} by nothing"

    def _has(self, field: str) -> bool:
        if key := fields.target_of(field):
            return key in self.sheet
        return field in fields.COUNTERS or fields.is_of_track(field) or field.startswith(fields.BAR)

    def _build(self, steps: Counter[str], entry_id: str) -> Iterator[str]:
        for field, step in steps.items():
            if not is_running_total(field):
                self._built_on[field].append(entry_id)
            is_due = field.startswith(fields.DUE)
            if (is_due and step > 1) or (field == fields.UNARRANGED and step > 0):
                yield f"raises {field} by more than play can"

    def _unwind(self, steps: Counter[str], undone: EntryRecord) -> Iterator[str]:
        taken = _steps(undone)
        for field in sorted(steps.keys() | taken.keys()):
            # Advances follow from XP under the rules of the day.
            if field != fields.ADVANCES_EARNED and steps[field] != -taken[field]:
                yield f"does not put {field} back"
            if not is_running_total(field) and self._built_on[field].pop() != undone["id"]:
                yield f"undoes a change of {field} that a later entry builds on"
