"""A character sheet as pages and the API both show it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from typing_extensions import TypedDict

from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.models import Character, Item
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.visibility import controls
from charforge.core.db.prepared import prepared
from rolls import fields
from rolls.fields import Sheet
from rolls.mechanics import advancement, checks, fate
from rolls.mechanics.chances import check_chance
from rolls.mechanics.first_choices import Choice, next_choice
from rolls.ruleset import Ability, Ruleset, Skill, SkillKind


class TargetData(TypedDict):
    key: str
    name: str
    score: int
    chance: float | None
    ticked: bool
    due: int


class AbilityData(TargetData):
    modifier: int


class SkillData(TargetData):
    """An attack skill has an `attack_bonus` in place of a `chance`."""

    ability: str
    kind: SkillKind
    bonus: int
    attack_bonus: int | None


class ItemData(TypedDict):
    id: str
    name: str
    quantity: int
    damage: str


class TrackData(TypedDict):
    key: str
    name: str
    value: int
    max: int | None


class Vitals(TypedDict):
    """`gold` to `armor_class` repeat the tracks of those keys, or are null without them."""

    tracks: list[TrackData]
    gold: int | None
    xp: int | None
    weeks: int | None
    hp: int | None
    max_hp: int | None
    armor_class: int | None
    level: int
    advances: int
    fate: int
    spell_failures: int
    barred_spells: list[str]
    all_spells_barred: bool


class Numbers(Vitals):
    """The part of a sheet that replaying its log gives."""

    abilities: list[AbilityData]
    skills: list[SkillData]


class SheetData(Numbers):
    """`notes` is null for anyone but the owner and the GMs.

    `choice` is what the player has yet to do before the character can roll.
    """

    id: str
    campaign: str
    seat: str
    player: str
    name: str
    description: str
    notes: str | None
    version: int
    status: str
    hidden: bool
    real_dice: bool
    brought_in: bool
    choice: Choice | None
    points_left: int
    gear: list[ItemData]


def sheet_data(reader: Seat | None, character: Character) -> SheetData:
    return sheets_data(reader, [character], {character.pk: load_sheet(character)})[0]


def sheets_data(
    reader: Seat | None, characters: Sequence[Character], sheets: Mapping[int, Sheet]
) -> list[SheetData]:
    gear = gear_of(characters)
    return [_view(reader, each, sheets[each.pk], gear[each.pk]) for each in characters]


def gear_of(characters: Sequence[Character]) -> Mapping[int, list[ItemData]]:
    gear = defaultdict(list)
    for owner, item_id, name, quantity, damage in _gear([each.pk for each in characters]):
        gear[owner].append(ItemData(id=item_id, name=name, quantity=quantity, damage=damage))
    return gear


@prepared
def _gear(owners: list[int]) -> QuerySet[Item, tuple[int, str, str, int, str]]:
    return carried_by(owners).values_list("character", "public_id", "name", "quantity", "damage")


def _view(
    reader: Seat | None, character: Character, sheet: Sheet, gear: list[ItemData]
) -> SheetData:
    return SheetData(
        id=character.public_id,
        campaign=character.campaign.public_id,
        seat=character.seat.public_id,
        player=character.seat.name,
        name=character.name,
        description=character.description,
        notes=character.notes if controls(reader, character) else None,
        version=character.version,
        status=character.status,
        hidden=character.hidden,
        real_dice=character.real_dice,
        brought_in=character.brought_in,
        choice=next_choice(sheet),
        points_left=sheet[fields.SKILL_POINTS],
        gear=gear,
        **numbers(rules_of(character.campaign), sheet),
    )


def numbers(rules: Ruleset, sheet: Sheet) -> Numbers:
    return Numbers(
        **vitals(rules, sheet),
        abilities=[_ability(rules, sheet, ability) for ability in rules.abilities],
        skills=[_skill(rules, sheet, skill) for skill in rules.skills_in_use if skill.key in sheet],
    )


def vitals(rules: Ruleset, sheet: Sheet) -> Vitals:
    released = released_fields(rules, sheet)
    return Vitals(
        tracks=tracks_of(rules, sheet),
        gold=released["gold"],
        xp=released["xp"],
        weeks=released["weeks"],
        hp=released["hp"],
        max_hp=released["max_hp"],
        armor_class=released["armor_class"],
        level=fate.level(rules, sheet),
        advances=advancement.advances_left(rules, sheet),
        fate=fate.fate_points(rules, sheet),
        spell_failures=sheet[fields.SPELL_FAILURES],
        barred_spells=fields.barred_spells(sheet),
        all_spells_barred=checks.all_spells_barred(rules, sheet),
    )


def tracks_of(rules: Ruleset, sheet: Sheet) -> list[TrackData]:
    """Those that the sheet has, and any that start at 0 for everyone, which the log omits."""
    return [
        {
            "key": track.key,
            "name": track.title,
            "value": sheet[track.field],
            "max": sheet.get(track.max_field) if track.max_field else None,
        }
        for track in rules.tracks
        if track.field in sheet or track.fixed_start == 0
    ]


def released_fields(rules: Ruleset, sheet: Sheet) -> dict[str, int | None]:
    known = rules.track_fields
    return {name: sheet[name] if name in known else None for name in fields.RELEASED.values()}


def _target(rules: Ruleset, sheet: Sheet, target: Ability | Skill) -> TargetData:
    key, score = target.key, rules.score(sheet, target.key)
    return {
        "key": key,
        "name": target.name,
        "score": score,
        "chance": check_chance(rules, score),
        "ticked": bool(sheet.get(fields.tick(key))),
        "due": sheet.get(fields.due(key), 0),
    }


def _ability(rules: Ruleset, sheet: Sheet, ability: Ability) -> AbilityData:
    return {
        **_target(rules, sheet, ability),
        "modifier": rules.modifier(rules.score(sheet, ability.key)),
    }


def _skill(rules: Ruleset, sheet: Sheet, skill: Skill) -> SkillData:
    view: SkillData = {
        **_target(rules, sheet, skill),
        "ability": skill.ability,
        "kind": skill.kind,
        "bonus": rules.modifier(rules.score(sheet, skill.key)),
        "attack_bonus": None,
    }
    if skill.kind == "attack":
        view["chance"], view["attack_bonus"] = None, checks.attack_bonus(rules, sheet, skill)
    return view


def carried(character: Character) -> QuerySet[Item]:
    return carried_by([character.pk])


def carried_by(owners: list[int]) -> QuerySet[Item]:
    return Item.objects.filter(character__in=owners, quantity__gt=0).order_by("pk")
