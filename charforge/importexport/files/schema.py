"""The two files. Later releases must read whatever these once allowed: see docs/formats.md."""

from typing import Annotated, Final, Literal

from pydantic import Field, with_config
from typing_extensions import TypedDict

from charforge.campaigns.inputs import Allowance
from charforge.characters.inputs import MOST_OF_ONE, Notation
from charforge.core.inputs import ONE_LINE, NameText, OptionalName, Paragraphs, TypedScore
from charforge.importexport.files.entries import EntryRecord, StatusValue
from charforge.importexport.files.packing import Packed
from charforge.importexport.files.values import (
    EXACT,
    Caption,
    Counted,
    Id,
    Many,
    Moment,
    Ordinal,
    Slug,
    Spell,
    TrackField,
    Whole,
)
from rolls.ruleset import Ruleset

VERSION: Final = 2
CAMPAIGN_FORMAT: Final = "charforge-campaign"
CHARACTER_FORMAT: Final = "charforge-character"


class ScoreRecord(TypedDict):
    key: Slug
    value: TypedScore
    ticks: Annotated[int, Field(ge=0, le=1)]
    due: Counted


class SkillRecord(TypedDict):
    key: Slug
    name: Annotated[Caption, ONE_LINE]
    aliases: Annotated[Many[Annotated[Caption, ONE_LINE]], Field(max_length=20)]


class ItemRecord(TypedDict):
    id: Id
    name: NameText
    quantity: Annotated[int, Field(ge=0, le=MOST_OF_ONE)]
    damage: Notation


class CharacterRecord(TypedDict):
    """`tracks` holds those that have no field of their own here."""

    id: Id
    name: NameText
    description: Paragraphs
    notes: Paragraphs
    version: Ordinal
    status: StatusValue
    hidden: bool
    real_dice: bool
    brought_in: bool
    gold: Whole | None
    xp: Whole | None
    weeks: Whole | None
    hp: Whole | None
    max_hp: Whole | None
    armor_class: Whole | None
    tracks: dict[TrackField, Whole]
    advances_earned: Whole
    advances_spent: Whole
    fate_spent: Whole
    spell_failures: Whole
    to_arrange: Whole
    skill_points: Whole
    barred_spells: Many[Spell]
    scores: Many[ScoreRecord]
    gear: Many[ItemRecord]


class SeatedCharacter(CharacterRecord):
    """With what only means something in its own campaign."""

    seat: Id
    roll_returned: bool
    call: Id | None


class SeatRecord(TypedDict):
    id: Id
    name: NameText
    is_gm: bool
    status: Literal["seated", "waiting", "removed"]
    rolls_used: Counted
    rolls_granted: Counted
    wants_roll: bool
    joined_at: Moment


class AdventureRecord(TypedDict):
    number: Ordinal
    title: OptionalName
    ended_at: Moment


class CampaignRecord(TypedDict):
    id: Id
    name: NameText
    solo: bool
    table_dice: bool
    approve_joins: bool
    rolls_per_player: Allowance
    rules_version: Ordinal
    adventure: Ordinal
    day: Ordinal
    created_at: Moment
    archived: bool


@with_config(EXACT)
class CampaignHead(TypedDict):
    """All of the file but its log, which is read and written an entry at a time."""

    format: Literal["charforge-campaign"]
    version: Literal[2]
    campaign: CampaignRecord
    rules: Ruleset
    adventures: Many[AdventureRecord]
    seats: Many[SeatRecord]
    characters: Many[SeatedCharacter]


@with_config(EXACT)
class CharacterHead(TypedDict):
    """Each score is one of the `abilities` or one of the `skills`."""

    format: Literal["charforge-character"]
    version: Literal[2]
    abilities: Annotated[Many[Slug], Field(max_length=12)]
    skills: Many[SkillRecord]
    character: CharacterRecord


class CampaignFile(CampaignHead):
    entries: Packed[EntryRecord]


class CharacterFile(CharacterHead):
    entries: Packed[EntryRecord]
