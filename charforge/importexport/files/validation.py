"""Whether a file's parts fit together. Nothing here touches the database."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from charforge.characters.kinds import Kind
from charforge.characters.models import BEFORE_ARRIVAL
from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.packing import Packed
from charforge.importexport.files.reading import BadFile
from charforge.importexport.files.replaying import FileReplay
from charforge.importexport.files.schema import CharacterRecord
from charforge.importexport.files.shapes import faults_of_shape
from rolls import fields
from rolls.i18n import _, gettext_noop
from rolls.messages import Complaint
from rolls.notation import NotationError, parse


def require_sound_log(
    characters: Sequence[CharacterRecord],
    entries: Packed[EntryRecord],
    abilities: list[str],
    also: Callable[[int, EntryRecord], None],
) -> None:
    """`also` checks what one kind of file asks of an entry, and gets its position too."""
    require_distinct("characters", (each["id"] for each in characters))
    require_distinct("items", (item["id"] for each in characters for item in each["gear"]))
    log = _Log(characters, entries, set(abilities))
    for position, entry in enumerate(entries):
        if fault := next(log.faults_of(entry), None):
            raise bad_entry(position, entry, fault, log.names.get(entry["character"] or "", ""))
        also(position, entry)
    for character in characters:
        if reason := next(_faults_of_sheet(character, log.replays.get(character["id"])), None):
            raise BadFile(reason)


def require_distinct(part: str, ids: Iterable[str]) -> None:
    for repeated, count in Counter(ids).most_common(1):
        if count > 1:
            raise BadFile(
                _(
                    "In the file, {times:,} {part} have the id “{id}”.",
                    times=count,
                    part=part,
                    id=repeated,
                )
            )


def bad_entry(position: int, entry: EntryRecord, fault: Complaint, owner: str = "") -> BadFile:
    place = _("{path}, of kind “{kind}”,", path=f"entries[{position}]", kind=entry["kind"])
    if owner:
        return BadFile(
            _("{name}'s log does not replay: {fault}", name=owner, fault=fault.about(place))
        )
    return BadFile(_("The log does not hold together: {fault}", fault=fault.about(place)))


class _Log:
    def __init__(
        self,
        characters: Sequence[CharacterRecord],
        entries: Packed[EntryRecord],
        abilities: Collection[str],
    ) -> None:
        self.names = {each["id"]: each["name"] for each in characters}
        self.replays: dict[str, FileReplay] = {}
        self._abilities = abilities
        self._owners = {item["id"]: each["id"] for each in characters for item in each["gear"]}
        self._entries = entries
        self._positions: dict[str, int] = {}
        self._undone: set[str] = set()

    def faults_of(self, entry: EntryRecord) -> Iterator[Complaint]:
        """Takes the entry in, if it has none."""
        if entry["id"] in self._positions:
            yield Complaint(
                gettext_noop("{label} has the id of an earlier entry, “{id}”."), id=entry["id"]
            )
        yield from faults_of_shape(entry)
        if entry["answers"]:
            yield from self._faults_of_follow_up(entry, entry["answers"])
        if entry["undoes"]:
            yield from self._faults_of_undo(entry, entry["undoes"])
        if owner := entry["character"]:
            yield from self._faults_for_character(entry, owner)
        elif "edits" in entry["detail"] or entry["adventure"] == BEFORE_ARRIVAL:
            yield Complaint(gettext_noop("{label} needs a character."))
        self._positions[entry["id"]] = len(self._positions)

    def _earlier(self, entry_id: str | None) -> EntryRecord | None:
        return self._entries[self._positions[entry_id]] if entry_id in self._positions else None

    def _faults_of_follow_up(self, entry: EntryRecord, first_id: str) -> Iterator[Complaint]:
        first = self._earlier(first_id)
        if not first or first["kind"] not in Kind(entry["kind"]).spec.answers:
            yield Complaint(
                gettext_noop("{label} answers no earlier entry that it could follow up.")
            )
        elif first["character"] not in (None, entry["character"]):
            yield Complaint(gettext_noop("{label} answers an entry of another character."))
        elif first["secret"] != entry["secret"]:
            yield Complaint(gettext_noop("{label} is not as secret as the entry that it answers."))

    def _faults_of_undo(self, entry: EntryRecord, undone_id: str) -> Iterator[Complaint]:
        undone = self._earlier(undone_id)
        if not undone or undone["character"] != entry["character"]:
            yield Complaint(gettext_noop("{label} undoes no earlier entry of its character."))
        elif undone_id in self._undone or Kind(undone["kind"]).spec.stands:
            yield Complaint(gettext_noop("{label} undoes an entry that cannot be undone."))
        elif undone["secret"] != entry["secret"]:
            yield Complaint(gettext_noop("{label} is not as secret as the entry that it undoes."))
        self._undone.add(undone_id)

    def _faults_for_character(self, entry: EntryRecord, owner: str) -> Iterator[Complaint]:
        detail = entry["detail"]
        if owner not in self.names:
            yield Complaint(gettext_noop("{label} belongs to a character that is not in the file."))
        if "item" in detail and self._owners.get(detail["item"]) != owner:
            yield Complaint(
                gettext_noop("{label} names an item that is not among its character's gear.")
            )
        if (entry["kind"] == Kind.CREATION) == (owner in self.replays):
            yield Complaint(
                gettext_noop(
                    "{label} is out of place: a character's log starts with its one creation."
                )
            )
        if entry["kind"] != Kind.CREATION:
            undone = self._earlier(entry["undoes"])
            yield from self.replays[owner].faults_of_step(entry, undone)
            return
        if set(detail.get("abilities") or self._abilities) != self._abilities:
            yield Complaint(gettext_noop("{label} makes other abilities than the file's."))
        self.replays[owner] = FileReplay(entry)
        yield from self.replays[owner].faults_of_start()


def _faults_of_sheet(character: CharacterRecord, replay: FileReplay | None) -> Iterator[str]:
    name, keys = character["name"], [score["key"] for score in character["scores"]]
    if len(set(keys)) < len(keys) or not all(map(fields.is_score, keys)):
        yield _(
            "{name}'s scores have a key that is repeated, or that no score can have.", name=name
        )
    if replay is None:
        yield _("{name}'s log is empty: it must start with a creation.", name=name)
        return
    for fault in replay.faults_of_end(character):
        yield _("{name}'s log does not replay to the sheet: {fault}.", name=name, fault=fault)
    if character["advances_spent"] > character["advances_earned"]:
        yield _("{name}'s advances_spent is over advances_earned.", name=name)
    for item in character["gear"]:
        try:
            if item["damage"]:
                parse(item["damage"]).require_names(())
        except NotationError as error:
            yield _(
                "{name}'s {item} has damage that cannot be rolled: {reason}.",
                name=name,
                item=item["name"],
                reason=error.detail.rstrip("."),
            )
