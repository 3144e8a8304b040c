"""One character and its log as a JSON file, out and in."""

from collections import defaultdict
from collections.abc import Iterable

from charforge.campaigns.access import keep_from_players, writing
from charforge.campaigns.models import Seat
from charforge.campaigns.rulebook import rules_of
from charforge.characters.bringing_in import admit_outsider
from charforge.characters.finding import controls, find_character
from charforge.characters.kinds import Kind
from charforge.characters.ledger import BEFORE_ARRIVAL, Posting, post
from charforge.characters.models import Character
from charforge.characters.storage import load_sheet
from charforge.characters.turns import SERVER_DICE
from charforge.downloads import JsonFile
from charforge.exchange.files import reading, schema
from charforge.exchange.files.entries import EntryRecord
from charforge.exchange.files.records import character_records, entry_records, standing_still
from charforge.exchange.files.rekeying import rekeyed
from charforge.exchange.files.schema import CHARACTER_FILE, CharacterFile, SkillRecord
from charforge.exchange.files.storing import Arrivals
from charforge.exchange.files.vetting import require_sound_log
from rolls.errors import Refused
from rolls.generation import missing_skills, roll_missing_skills
from rolls.outcome import Outcome, first_few
from rolls.ruleset import Ruleset

_MOST_NAMED = 40


def export_character(seat: Seat, character_id: str) -> JsonFile:
    with standing_still(seat.campaign) as (campaign, log):
        character = find_character(seat, character_id)
        [record] = character_records(
            schema.CharacterRecord, Character.objects.filter(pk=character.pk)
        )
    if not controls(seat, character):
        record["notes"] = ""
    rules, entries = rules_of(campaign), entry_records(log.filter(character=character.pk))
    file = CharacterFile(
        format=schema.CHARACTER_FORMAT,
        version=schema.VERSION,
        abilities=[ability.key for ability in rules.abilities],
        skills=_skills_of(rules, record, entries),
        character=record,
        entries=_standing_alone(each for each in entries if seat.is_gm or not each["secret"]),
    )
    return JsonFile(character.name, CHARACTER_FILE.dump_json(file, warnings=False))


def read_character(content: object) -> CharacterFile:
    """All the checking that needs no database."""
    file = reading.read(CHARACTER_FILE, schema.CHARACTER_FORMAT, content)
    require_sound_log([file["character"]], file["entries"], file["abilities"])
    if any(entry["character"] is None for entry in file["entries"]):
        raise reading.BadFile("Each entry of a character's file must be that character's.")
    scored = {each["key"] for each in file["character"]["scores"]}
    if lacking := set(file["abilities"]) - scored:
        raise reading.BadFile(f"{file['character']['name']} has no score for {min(lacking)}.")
    if sorted(each["key"] for each in file["skills"]) != sorted(scored - set(file["abilities"])):
        raise reading.BadFile("The file's “skills” must list each skill that has a score, once.")
    return file


def fitted_to(rules: Ruleset, file: CharacterFile) -> CharacterFile:
    _require_same_abilities(rules, file)
    return rekeyed(rules, file)


def unused_skills(rules: Ruleset, fitted: CharacterFile) -> str:
    """The names of those whose scores are kept out of sight, if there are any."""
    names = [each["name"] for each in fitted["skills"] if each["key"] not in rules.targets]
    return first_few(names, _MOST_NAMED)


def store_character(seat: Seat, file: CharacterFile) -> str:
    with writing(seat) as current:
        admit_outsider(current)
        rules = rules_of(current.campaign)
        file = fitted_to(rules, file)
        record = file["character"]
        # Whoever made its entries has no seat here. Each entry keeps their name.
        arrivals = Arrivals(current.campaign, defaultdict(lambda: current))
        hidden = record["hidden"] and current.is_gm
        character = arrivals.add(record, current, brought_in=True, hidden=hidden)
        arrivals.store([_from_before(entry) for entry in file["entries"]])
        if hidden:
            keep_from_players(current.campaign)
        else:
            post(current, [Posting(Kind.MOVE, _announcement(rules, file))])
        if missing_skills(rules, sheet := load_sheet(character)):
            outcome = roll_missing_skills(rules, sheet, SERVER_DICE)
            post(current, [Posting(Kind.NEW_SKILL, outcome, character, sheet)])
        return character.public_id


def _skills_of(
    rules: Ruleset, record: schema.CharacterRecord, entries: list[EntryRecord]
) -> list[SkillRecord]:
    """Those in use come first. Only the log names one that came with it from other rules."""
    scored = {each["key"] for each in record["scores"]}
    known = [rules.skills_by_key.get(key) for key in rules.every_key if key in scored]
    logged = {field: name for field, name, _ in entries[0]["detail"]["sheet"]}
    logged |= {each["field"]: each["name"] for entry in entries for each in entry["changes"]}
    strangers = sorted(scored.difference(rules.every_key))
    return [
        *(SkillRecord(key=x.key, name=x.name, aliases=list(x.aliases)) for x in known if x),
        *(SkillRecord(key=key, name=logged[key], aliases=[]) for key in strangers),
    ]


def _standing_alone(entries: Iterable[EntryRecord]) -> list[EntryRecord]:
    """Party checks stay with the campaign, and adventures are numbered as they were played."""
    own = {entry["id"]: entry for entry in entries}
    for entry in own.values():
        entry["adventure"] = entry["detail"].pop("former_adventure", entry["adventure"])
        if entry["answers"] not in own:
            entry["answers"] = None
    return list(own.values())


def _from_before(entry: EntryRecord) -> EntryRecord:
    detail = entry["detail"].copy()
    detail["former_adventure"] = entry["adventure"]
    return entry | {"adventure": BEFORE_ARRIVAL, "detail": detail}


def _require_same_abilities(rules: Ruleset, file: CharacterFile) -> None:
    own, here = file["abilities"], [ability.key for ability in rules.abilities]
    if set(own) != set(here):
        raise Refused(
            f"{file['character']['name']} has the abilities {', '.join(own)}, and this campaign "
            f"has {', '.join(here)}. A character can only join rules with the same abilities.",
            "file",
        )


def _announcement(rules: Ruleset, file: CharacterFile) -> Outcome:
    character = file["character"]
    outcome = Outcome(f"{character['name']} was brought in from a file")
    if named := unused_skills(rules, file):
        outcome.note = f"These rules lack some of its skills, whose scores are kept: {named}."
    return outcome
