from functools import partial

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.pagination import PagingInput
from charforge.api.responses import Created, NoContent, Ok
from charforge.api.serializers.chances import RollChances, roll_chances
from charforge.api.serializers.characters import (
    Pending,
    SheetBody,
    TrainingQuote,
    pending_body,
    sheet_bodies,
    training_quotes,
)
from charforge.api.serializers.lists import Listing, whole
from charforge.api.views.base import BaseCampaignViewSet, BaseCharacterViewSet
from charforge.characters.inputs import (
    AttemptInput,
    EditTextInput,
    NewCharacterInput,
    NewHiddenCharactersInput,
    Small,
    SpellLevel,
)
from charforge.characters.models import Character
from charforge.characters.queries.visibility import find_character, visible_characters
from charforge.characters.services import creation, identity
from charforge.core.inputs import TypedScore
from rolls.i18n import gettext_noop
from rolls.mechanics.attempts import Attempt


class RollChancesQuery(AttemptInput):
    armor_class: Small | None = Field(None, title=gettext_noop("Armour class"))
    level: SpellLevel = Field(0, description="Of a spell.")
    foe_score: TypedScore | None = Field(
        None, title=gettext_noop("The opponent's score"), description="Makes it an opposed roll."
    )


class CampaignCharacterViewSet(BaseCampaignViewSet):
    @action(detail=True, url_path="characters")
    def list_characters(self, request: Request, params: PagingInput) -> Ok[Listing[SheetBody]]:
        """List every character that anyone rolled, oldest first"""
        return self.paged(self.get_queryset(), partial(sheet_bodies, request, self.seat))

    @list_characters.mapping.post
    def roll_character(self, request: Request, params: NewCharacterInput) -> Created[SheetBody]:
        """Roll a character"""
        return Created(self.sheet(self.perform(creation.roll_character, params)))

    @action(["post"], detail=True, url_path="hidden-characters")
    def roll_hidden_characters(
        self, request: Request, params: NewHiddenCharactersInput
    ) -> Created[Listing[SheetBody]]:
        """Roll characters that players cannot see until they are handed over (GM)"""
        ids = self.perform(creation.roll_hidden_characters, params).split()
        rolled = list(self.get_queryset().filter(public_id__in=ids))
        return Created(whole(sheet_bodies(request, self.seat, rolled)))

    def get_queryset(self) -> QuerySet[Character]:
        return visible_characters(self.seat).select_related("seat", "campaign")


class CharacterViewSet(BaseCharacterViewSet):
    @extend_schema(operation_id="read_character")
    def retrieve(self, request: Request, character: str) -> Ok[SheetBody]:
        """Read a sheet"""
        return Ok(self.sheet(character))

    @extend_schema(operation_id="edit_character")
    def partial_update(
        self, request: Request, character: str, params: EditTextInput
    ) -> Ok[SheetBody]:
        """Change the name, description or notes

        A `version` that is not the sheet's own gets 409.
        """
        self.perform(identity.edit_text, character, params)
        return Ok(self.sheet(character))

    @action(detail=True, url_path="pending")
    def read_pending(self, request: Request, character: str) -> Ok[Pending]:
        """See what is waiting to be chosen, rolled or undone, and any second chances"""
        return Ok(pending_body(self.seat, find_character(self.seat, character)))

    @action(detail=True, url_path="chances")
    def read_chances(
        self, request: Request, character: str, params: RollChancesQuery
    ) -> Ok[RollChances]:
        """See the exact chances of a roll, band by band, without making it"""
        attempt = Attempt(**params.model_dump(exclude={"foe_score"}))
        return Ok(roll_chances(find_character(self.seat, character), attempt, params.foe_score))

    @action(detail=True, url_path="training-quotes")
    def list_training_quotes(self, request: Request, character: str) -> Ok[Listing[TrainingQuote]]:
        """See what training would cost, before any gold is taken"""
        return Ok(whole(training_quotes(find_character(self.seat, character))))

    @action(["post"], detail=True, url_path="share")
    def share_character(self, request: Request, character: str) -> Ok[SheetBody]:
        """Make a read-only link, which replaces any earlier one"""
        self.perform(identity.share, character)
        return Ok(self.sheet(character))

    @share_character.mapping.delete
    def unshare_character(self, request: Request, character: str) -> NoContent:
        """Revoke the read-only link"""
        self.perform(identity.unshare, character)
        return NoContent()
