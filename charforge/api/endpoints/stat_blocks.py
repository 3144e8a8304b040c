from typing_extensions import TypedDict

from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, CHARACTER, Routes
from charforge.api.serializers.characters import SheetBody, sheet_body
from charforge.characters.queries.log import warnings_about
from charforge.characters.queries.visibility import find_character
from charforge.characters.services.importing import TypedCharacterInput, type_in
from charforge.importexport.newcomers import newcomer, store_newcomer
from charforge.importexport.stat_block import importing
from charforge.importexport.stat_block.importing import StatBlockInput
from charforge.importexport.stat_block.writing import Texts, texts_of

routes = Routes("Stat blocks")


class BroughtIn(SheetBody):
    """`warnings` name all that was rolled, left out or not taken as written."""

    warnings: list[str]


class DraftItem(TypedDict):
    name: str
    quantity: int
    damage: str


class StatBlockPreview(TypedDict):
    """`scores` is by field, and lacks whatever would be rolled."""

    name: str
    scores: dict[str, int]
    gear: list[DraftItem]
    warnings: list[str]


@routes.get(CHARACTER + "text/")
def read_as_text(member: Member, character: str) -> Texts:
    """Read a character as a stat block and as Markdown"""
    return texts_of(find_character(member.seat, character))


@routes.post(CAMPAIGN + "characters/import/", status=201)
def import_stat_block(member: Member, params: StatBlockInput) -> BroughtIn:
    """Bring a character in from a stat block

    For a GM. Where the campaign allows real dice, a player may spend a character roll on it.
    """
    if not params.export:
        return _brought_in(member, member.do(importing.import_stat_block, params))
    made = member.do(store_newcomer, newcomer(member.seat, params.export))
    # Its creation entry tells of an earlier life.
    warnings = importing.preview_stat_block(member.seat, params).warnings
    return _brought_in(member, made) | {"warnings": warnings}


@routes.post(CAMPAIGN + "characters/import/preview/", repeatable=False)
def preview_stat_block(member: Member, params: StatBlockInput) -> StatBlockPreview:
    """See how a stat block is read, with nothing stored or rolled"""
    draft = importing.preview_stat_block(member.seat, params)
    gear = [DraftItem(name=x.name, quantity=x.quantity, damage=x.damage) for x in draft.gear]
    return StatBlockPreview(
        name=draft.name, scores=draft.numbers, gear=gear, warnings=draft.warnings
    )


@routes.post(CAMPAIGN + "characters/typed/", status=201)
def type_character_in(member: Member, params: TypedCharacterInput) -> BroughtIn:
    """Bring a character in from its numbers"""
    return _brought_in(member, member.do(type_in, params))


def _brought_in(member: Member, character_id: str) -> BroughtIn:
    character = find_character(member.seat, character_id)
    sheet = sheet_body(member.request, member.seat, character)
    return {**sheet, "warnings": warnings_about(character)}
