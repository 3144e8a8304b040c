"""Sheets and log entries, regrouped the way that pages lay them out."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, get_args

from charforge.characters.queries.log import EntryRow
from charforge.characters.queries.sheets import AbilityData, Numbers, TargetData
from rolls import fields
from rolls.i18n import _, ngettext
from rolls.outcome import Roll
from rolls.ruleset import Pool, Ruleset, SkillKind


class Share(NamedTuple):
    """One ability's part of a pool. Each of its `dice` is a face, and its place in the throw."""

    name: str
    faces: list[int]
    dice: list[tuple[int, int]]
    sides: int
    base: int
    score: int


class Creation(NamedTuple):
    """Each roll comes with the number that it put on the sheet."""

    pool: list[Share]
    abilities: list[tuple[Roll, int]]
    skills: list[tuple[Roll, int]]
    amounts: list[tuple[Roll, int]]


def unpack_creation(entry: EntryRow) -> Creation:
    detail, made = entry["detail"], Creation([], [], [], [])
    start = {field: (name, value) for field, name, value in detail["sheet"]}
    if pool := detail.get("pool"):
        thrown = sorted((face, place) for place, face in enumerate(entry["rolls"][0]["dice"]))
        for key, faces in zip(detail["abilities"], pool["faces"], strict=True):
            dice = [(face, place) for face, place in thrown if face in faces]
            name, score = start[key]
            made.pool.append(Share(name, faces, dice, pool["sides"], pool["base"], score))
    for roll in entry["rolls"]:
        if key := roll["target"]:
            others = made.amounts if fields.is_of_track(key) else made.skills
            (made.abilities if key in detail["abilities"] else others).append((roll, start[key][1]))
    return made


def working(roll: Roll) -> str:
    """What leads from the dice drawn beside it to the total."""
    if not roll["dice"]:
        return "" if roll["expression"].isdigit() else f"{roll['expression']} ="
    return re.sub(r"^\d*d\d+\S*", "", roll["expression"]) + " ="


def by_ability(sheet: Numbers) -> list[tuple[AbilityData, Sequence[TargetData]]]:
    """Each ability, with the rows of its card: itself, then its skills."""
    cards: dict[str, list[TargetData]] = {each["key"]: [each] for each in sheet["abilities"]}
    for skill in sheet["skills"]:
        cards[skill["ability"]].append(skill)
    return [(ability, cards[ability["key"]]) for ability in sheet["abilities"]]


def target_groups(
    rules: Ruleset, kinds: Collection[str], abilities: bool
) -> dict[str, list[tuple[str, str]]]:
    """The options of a select, by ability. Without skills there is one group, with no name."""
    if not rules.skills_in_use:
        return {"": [(each.key, each.name) for each in rules.abilities]}
    groups = {each.key: [(each.key, each.name)] if abilities else [] for each in rules.abilities}
    for skill in rules.skills_in_use:
        if skill.kind in kinds:
            groups[skill.ability].append((skill.key, skill.name))
    return {each.name: groups[each.key] for each in rules.abilities}


def logged_scores(rules: Ruleset) -> list[dict[str, list[tuple[str, str]]]]:
    """The groups of options that a character's log can be narrowed to."""
    amounts = [
        (x.field, x.title) for x in rules.tracks if x.cumulative and x.field != rules.time_field
    ]
    groups = [{"": amounts}, target_groups(rules, get_args(SkillKind), abilities=True)]
    if retired := [(skill.key, skill.name) for skill in rules.skills if skill.retired]:
        groups.append({_("Retired"): retired})
    return groups


def how_it_plays(rules: Ruleset) -> str:
    """From the rules themselves, since house rules can make a preset's summary untrue."""
    method = rules.generation.abilities
    count, in_use = len(rules.abilities), len(rules.skills_in_use)
    skills = in_use and ngettext("{count:,} skill", "{count:,} skills", in_use)
    if isinstance(method, Pool):
        dice = f"{method.count}d{method.sides}"
        if skills:
            made = ngettext(
                "One throw of {dice} makes your {count} ability, and have {skills}.",
                "One throw of {dice} makes your {count} abilities, and have {skills}.",
                count,
                dice=dice,
                skills=skills,
            )
        else:
            made = ngettext(
                "One throw of {dice} makes your {count} ability.",
                "One throw of {dice} makes your {count} abilities.",
                count,
                dice=dice,
            )
    else:
        dice = _(" or ").join(dict.fromkeys(rules.ability_dice.values()))
        if skills:
            made = ngettext(
                "You roll {dice} for {count} ability, and have {skills}.",
                "You roll {dice} for each of {count} abilities, and have {skills}.",
                count,
                dice=dice,
                skills=skills,
            )
        else:
            made = ngettext(
                "You roll {dice} for {count} ability.",
                "You roll {dice} for each of {count} abilities.",
                count,
                dice=dice,
            )
    return made + " " + _("Checks are {dice} against your score.", dice=rules.checks.normal.dice)
