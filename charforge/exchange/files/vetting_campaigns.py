"""What a campaign's file must get right beyond its characters' logs."""

from collections import Counter
from collections.abc import Iterator

from charforge.characters.kinds import Kind
from charforge.characters.ledger import BEFORE_ARRIVAL
from charforge.exchange.files.reading import BadFile
from charforge.exchange.files.schema import CampaignFile
from charforge.exchange.files.vetting import (
    bad_entry,
    require_distinct,
    require_sound_log,
    seats_named,
)


def require_sound_campaign(file: CampaignFile) -> None:
    require_distinct("seats", (each["id"] for each in file["seats"]))
    first_gm(file)
    current = file["campaign"]["adventure"]
    ended = [each["number"] for each in file["adventures"]]
    if [*ended, current] != list(range(1, len(ended) + 2)):
        raise BadFile(f"The file's adventures must be those before number {current:,}, in order.")
    abilities = [ability.key for ability in file["rules"].abilities]
    require_sound_log(file["characters"], file["entries"], abilities)
    _require_entries_in_place(file)
    _require_rolls_granted(file)
    for fault in _faults_of_characters(file):
        raise BadFile(fault)


def first_gm(file: CampaignFile) -> str:
    for seat in file["seats"]:
        if seat["is_gm"] and seat["status"] == "seated":
            return seat["id"]
    raise BadFile("The file has no seated GM, and a campaign always keeps one.")


def _require_entries_in_place(file: CampaignFile) -> None:
    """The log is searched by the span of each adventure, so adventures cannot overlap."""
    seats, reached = {each["id"] for each in file["seats"]}, 1
    arrived: set[str | None] = set()
    for position, entry in enumerate(file["entries"]):
        if not seats.issuperset(seats_named(entry)):
            raise bad_entry(position, entry, "names a seat that is not in the file")
        if entry["adventure"] == BEFORE_ARRIVAL and entry["character"] not in arrived:
            continue
        if not reached <= entry["adventure"] <= file["campaign"]["adventure"]:
            raise bad_entry(position, entry, "is out of the order of adventures")
        reached = entry["adventure"]
        arrived.add(entry["character"])


def _require_rolls_granted(file: CampaignFile) -> None:
    """Undo takes a returned roll back from its seat, which must have been granted it."""
    undone = {entry["undoes"] for entry in file["entries"]}
    left = Counter({each["id"]: each["rolls_granted"] for each in file["seats"]})
    for position, entry in enumerate(file["entries"]):
        edits = entry["detail"].get("edits", {})
        is_settled = entry["undoes"] or entry["id"] in undone
        if "roll_returned" not in edits or is_settled or entry["adventure"] == BEFORE_ARRIVAL:
            continue
        was, now = edits.get("seat", ("", ""))
        left[now] -= 1
        if edits["roll_returned"] != [False, True] or was != now or left[now] < 0:
            raise bad_entry(position, entry, "returns a roll that its seat was never granted")


def _faults_of_characters(file: CampaignFile) -> Iterator[str]:
    seats = {each["id"] for each in file["seats"]}
    calls = {each["id"] for each in file["entries"] if each["kind"] == Kind.CALL}
    calls -= {each["id"] for each in file["entries"] if each["secret"]}
    for character in file["characters"]:
        name, scored = character["name"], {score["key"] for score in character["scores"]}
        if character["seat"] not in seats:
            yield f"{name}'s seat is not in the file."
        if character["call"] and character["call"] not in calls:
            yield f"{name}'s “call” is no open party check in the file."
        if lacking := file["rules"].targets.keys() - scored:
            yield f"{name} has no score for {min(lacking)}, which the file's rules have."
