from django.db.models import QuerySet

from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, CHARACTER, Routes
from charforge.api.serializers.characters import (
    Pending,
    SheetBody,
    TrainingQuote,
    pending_body,
    sheet_bodies,
    sheet_body,
    training_quotes,
)
from charforge.api.serializers.lists import Listing, paged, whole
from charforge.characters import inputs
from charforge.characters.models import Character
from charforge.characters.queries.visibility import find_character, visible_characters
from charforge.characters.services import creation, identity
from charforge.core.inputs import Input, Key
from rolls.errors import BadInput

PAGE_SIZE = 100

routes = Routes("Characters")


class PagingInput(Input):
    cursor: Key | None = None


@routes.get(CAMPAIGN + "characters/")
def list_characters(member: Member, params: PagingInput) -> Listing[SheetBody]:
    """List every character that anyone rolled, oldest first"""
    found = list(_after(_characters(member), params.cursor)[: PAGE_SIZE + 1])
    cursor = found[PAGE_SIZE - 1].public_id if len(found) > PAGE_SIZE else None
    sheets = sheet_bodies(member.request, member.seat, found[:PAGE_SIZE])
    return paged(member.request, sheets, cursor)


@routes.post(CAMPAIGN + "characters/", status=201)
def roll_character(member: Member, params: inputs.NewCharacterInput) -> SheetBody:
    """Roll a character"""
    return read_character(member, member.do(creation.roll_character, params))


@routes.post(CAMPAIGN + "hidden-characters/", status=201)
def roll_hidden_characters(
    member: Member, params: inputs.NewHiddenCharactersInput
) -> Listing[SheetBody]:
    """Roll characters that players cannot see until they are handed over (GM)"""
    ids = member.do(creation.roll_hidden_characters, params).split()
    rolled = list(_characters(member).filter(public_id__in=ids))
    return whole(sheet_bodies(member.request, member.seat, rolled))


@routes.get(CHARACTER)
def read_character(member: Member, character: str) -> SheetBody:
    """Read a sheet"""
    return sheet_body(member.request, member.seat, find_character(member.seat, character))


@routes.patch(CHARACTER)
def edit_character(member: Member, character: str, params: inputs.EditTextInput) -> SheetBody:
    """Change the name, description or notes

    A `version` that is not the sheet's own gets 409.
    """
    member.do(identity.edit_text, character, params)
    return read_character(member, character)


@routes.get(CHARACTER + "pending/")
def read_pending(member: Member, character: str) -> Pending:
    """See what is waiting to be rolled or undone"""
    return pending_body(member.seat, find_character(member.seat, character))


@routes.get(CHARACTER + "training-quotes/")
def list_training_quotes(member: Member, character: str) -> Listing[TrainingQuote]:
    """See what training would cost, before any gold is taken"""
    return whole(training_quotes(find_character(member.seat, character)))


@routes.post(CHARACTER + "share/")
def share_character(member: Member, character: str) -> SheetBody:
    """Make a read-only link, which replaces any earlier one"""
    member.do(identity.share, character)
    return read_character(member, character)


@routes.delete(CHARACTER + "share/")
def unshare_character(member: Member, character: str) -> None:
    """Revoke the read-only link"""
    member.do(identity.unshare, character)


def _characters(member: Member) -> QuerySet[Character]:
    return visible_characters(member.seat).select_related("seat", "campaign")


def _after(characters: QuerySet[Character], cursor: str | None) -> QuerySet[Character]:
    """A cursor is a random id: a row number would let players count hidden characters."""
    if cursor is None:
        return characters
    last = characters.filter(public_id=cursor).values_list("pk", flat=True).first()
    if last is None:
        raise BadInput("That cursor is not a place in this list.", "cursor")
    return characters.filter(pk__gt=last)
