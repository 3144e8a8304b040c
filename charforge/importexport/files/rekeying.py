"""Giving a file's skills the keys that they have in other rules. Only names carry across."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.schema import CharacterFile, SkillRecord
from charforge.importexport.skill_list.matching import by_name
from rolls import fields
from rolls.ruleset import Ruleset, Skill
from rolls.ruleset.keys import telling_key


def rekeyed(rules: Ruleset, file: CharacterFile) -> CharacterFile:
    """No two skills end with one key, so a log that replayed still does."""
    keys, record = _new_keys(rules, file["skills"]), file["character"].copy()
    record["scores"] = [each | {"key": _moved(keys, each["key"])} for each in record["scores"]]
    return file | {
        "skills": [each | {"key": keys[each["key"]]} for each in file["skills"]],
        "character": record,
        "entries": file["entries"].mapped(partial(_entry, moved=partial(_moved, keys))),
    }


def _new_keys(rules: Ruleset, skills: Sequence[SkillRecord]) -> dict[str, str]:
    keys: dict[str, str] = {}
    claimed: set[str] = set()
    for theirs, ours in _matches(rules, skills):
        if theirs["key"] not in keys and ours.key not in claimed:
            keys[theirs["key"]] = ours.key
            claimed.add(ours.key)
    claimed.update(rules.every_key)
    for number, skill in enumerate(skills, 1):
        if skill["key"] not in keys:
            # No ruleset's key has an underscore, so no later skill can take this score by chance.
            keys[skill["key"]] = telling_key(skill["name"], claimed) or f"kept_{number}"
            claimed.add(keys[skill["key"]])
    return keys


def _matches(rules: Ruleset, skills: Sequence[SkillRecord]) -> Iterator[tuple[SkillRecord, Skill]]:
    """The surest first: by name, by an alias, and then a retired skill whose name was reused."""
    known = by_name(rules)
    for skill in skills:
        if (ours := known.get(skill["name"].casefold())) and _same_name(skill, ours):
            yield skill, ours
    for skill in skills:
        for name in (skill["name"], *skill["aliases"]):
            if ours := known.get(name.casefold()):
                yield skill, ours
    for skill in skills:
        if (ours := rules.skills_by_key.get(skill["key"])) and _same_name(skill, ours):
            yield skill, ours


def _same_name(theirs: SkillRecord, ours: Skill) -> bool:
    return theirs["name"].casefold() == ours.name.casefold()


def _moved(keys: Mapping[str, str], field: str) -> str:
    key = fields.target_of(field)
    return field.removesuffix(key) + keys[key] if key and key in keys else field


def _entry(entry: EntryRecord, moved: Callable[[str], str]) -> EntryRecord:
    detail = entry["detail"].copy()
    if "sheet" in detail:
        detail["sheet"] = [(moved(field), name, value) for field, name, value in detail["sheet"]]
    if "attempt" in detail:
        detail["attempt"] = detail["attempt"] | {"target": moved(detail["attempt"]["target"])}
    return entry | {
        "target": moved(entry["target"]),
        "rolls": [
            each | {"target": each["target"] and moved(each["target"])} for each in entry["rolls"]
        ],
        "changes": [each | {"field": moved(each["field"])} for each in entry["changes"]],
        "detail": detail,
    }
