"""What a player decides between rolling a character and playing it."""

from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.responses import Created, Ok
from charforge.api.serializers.characters import SheetBody, SuggestedPoints, suggested_points
from charforge.api.views.base import BaseCharacterViewSet, Logged
from charforge.characters.inputs import ArrangeInput, ChooseRowInput, SpendPointsInput
from charforge.characters.queries.visibility import find_character
from charforge.characters.services import first_choices


class FirstChoiceViewSet(BaseCharacterViewSet):
    @action(["post"], detail=True, url_path="arrangement")
    def arrange_scores(self, request: Request, character: str, params: ArrangeInput) -> Logged:
        """Arrange the rolled scores, once"""
        return self.logged(first_choices.arrange, character, params)

    @action(["post"], detail=True, url_path="rows")
    def choose_row(self, request: Request, character: str, params: ChooseRowInput) -> Logged:
        """Choose or roll a row of a table, such as an occupation"""
        return self.logged(first_choices.choose_row, character, params)

    @action(["post"], detail=True, url_path="choose-for-me")
    def choose_for_me(self, request: Request, character: str) -> Created[SheetBody]:
        """Make every first choice that is left, at random"""
        self.perform(first_choices.choose_for_me, character)
        return Created(self.sheet(character))

    @action(detail=True, url_path="suggested-points")
    def suggest_points(self, request: Request, character: str) -> Ok[SuggestedPoints]:
        """See a random spread of the skill points that are left, to send to `points/`"""
        return Ok(suggested_points(find_character(self.seat, character)))

    @action(["post"], detail=True, url_path="points")
    def spend_points(self, request: Request, character: str, params: SpendPointsInput) -> Logged:
        """Spend skill points"""
        return self.logged(first_choices.spend_points, character, params)
