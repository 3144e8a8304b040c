"""Replaying one character's log from a file, before any of it is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from charforge.characters.kinds import Kind
from charforge.importexport.files.entries import ChangeRecord, EntryRecord
from charforge.importexport.files.schema import CharacterRecord
from rolls import fields
from rolls.fields import Sheet
from rolls.i18n import _, gettext_noop
from rolls.mechanics.adjustments import is_running_total
from rolls.messages import Complaint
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
        super().__init__((field, "", value) for field, _name, value in creation["detail"]["sheet"])
        self._creation = creation
        self._gear: Counter[str] = Counter()
        # For each field that undo must unwind in order, the standing entries that changed it.
        self._built_on: dict[str, list[str]] = defaultdict(list)

    def faults_of_start(self) -> Iterator[Complaint]:
        for field, value in self.sheet.items():
            if not _is_possible(field, value) or (field == fields.SPELL_FAILURES and value):
                yield Complaint(
                    gettext_noop("{label} starts {key} at {value:,}, which no sheet can."),
                    key=field,
                    value=value,
                )
        if self.sheet[fields.UNARRANGED] and not self._kept_its_dice():
            yield Complaint(
                gettext_noop(
                    "{label} leaves scores to arrange without the dice and formulas that made them."
                )
            )

    def faults_of_step(self, entry: EntryRecord, undone: EntryRecord | None) -> Iterator[Complaint]:
        if "item" in entry["detail"]:
            self._gear[entry["detail"]["item"]] += entry["detail"]["by"]
        if not (entry["changes"] or undone):
            return
        steps = _steps(entry)
        if len(steps) < len(entry["changes"]):
            yield Complaint(gettext_noop("{label} changes a field twice."))
        for change in entry["changes"]:
            faults = list(self._faults_of_change(entry, change))
            field, before, stood = change["field"], change["before"], self.sheet[change["field"]]
            if self.apply(field, before, change["after"]):
                yield Complaint(
                    gettext_noop("{label} changes {key} from {before} when it stood at {stood}."),
                    key=field,
                    before=before,
                    stood=stood,
                )
            yield from faults
        barred = sum(step for field, step in steps.items() if field.startswith(fields.BAR))
        if barred != steps[fields.SPELL_FAILURES]:
            yield Complaint(gettext_noop("{label} bars another number of spells than failed."))
        yield from self._unwind(steps, undone) if undone else self._build(steps, entry["id"])

    def faults_of_end(self, character: CharacterRecord) -> Iterator[str]:
        stored, was_brought_in = sheet_of(character), character["brought_in"]
        # A track may be on the sheet alone, since a log does not mention a fixed start of 0.
        unlogged = filter(fields.is_score, stored.keys() - self.sheet.keys())
        lost = self.sheet.keys() - stored.keys()
        lost = {field for field in lost if fields.is_score(field) or fields.is_of_track(field)}
        for field in sorted({*unlogged, *lost}):
            if field in stored:
                yield _("{name} is only on the sheet", name=field)
            else:
                yield _("{name} is only in the log", name=field)
        yield from self.differences(stored)
        for item in character["gear"]:
            logged = self._gear[item["id"]]
            # Gear from a stat block is on the sheet from the start, with no entry.
            if item["quantity"] < logged or (item["quantity"] > logged and not was_brought_in):
                yield _(
                    "{name} is {stored} on the sheet and {logged} by the log",
                    name=item["name"],
                    stored=item["quantity"],
                    logged=logged,
                )

    def _kept_its_dice(self) -> bool:
        detail, rolled = self._creation["detail"], self._creation["rolls"]
        abilities = set(detail.get("abilities", ()))
        return "formulas" in detail and set() < abilities <= {roll["target"] for roll in rolled}

    def _faults_of_change(self, entry: EntryRecord, change: ChangeRecord) -> Iterator[Complaint]:
        field, before, after = change["field"], change["before"], change["after"]
        if not _is_possible(field, after):
            yield Complaint(
                gettext_noop("{label} takes {key} to {after:,}, which no sheet can hold."),
                key=field,
                after=after,
            )
        if entry["secret"]:
            yield Complaint(gettext_noop("{label} changes {key} in secret."), key=field)
        if entry["kind"] == Kind.NEW_SKILL:
            if field in self.sheet or not (fields.is_score(field) or fields.is_of_track(field)):
                yield Complaint(
                    gettext_noop("{label} rolls {key}, which is no new skill."), key=field
                )
        elif not self._has(field):
            yield Complaint(
                gettext_noop("{label} changes {key}, which is not on the sheet."), key=field
            )
        elif before == after:
            yield Complaint(gettext_noop("{label} changes {key} by nothing."), key=field)

    def _has(self, field: str) -> bool:
        if key := fields.target_of(field):
            return key in self.sheet
        return field in fields.COUNTERS or fields.is_of_track(field) or field.startswith(fields.BAR)

    def _build(self, steps: Counter[str], entry_id: str) -> Iterator[Complaint]:
        for field, step in steps.items():
            if not is_running_total(field):
                self._built_on[field].append(entry_id)
            is_due = field.startswith(fields.DUE)
            if (is_due and step > 1) or (field == fields.UNARRANGED and step > 0):
                yield Complaint(
                    gettext_noop("{label} raises {key} by more than play can."), key=field
                )

    def _unwind(self, steps: Counter[str], undone: EntryRecord) -> Iterator[Complaint]:
        taken = _steps(undone)
        for field in sorted(steps.keys() | taken.keys()):
            # Advances follow from XP under the rules of the day.
            if field != fields.ADVANCES_EARNED and steps[field] != -taken[field]:
                yield Complaint(gettext_noop("{label} does not put {key} back."), key=field)
            if not is_running_total(field) and self._built_on[field].pop() != undone["id"]:
                yield Complaint(
                    gettext_noop("{label} undoes a change of {key} that a later entry builds on."),
                    key=field,
                )
