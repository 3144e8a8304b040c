"""What a player decides between rolling a character and playing it."""

from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.views.base import BaseCharacterViewSet, Logged
from charforge.characters.inputs import ArrangeInput, SpendPointsInput
from charforge.characters.services import first_choices


class FirstChoiceViewSet(BaseCharacterViewSet):
    @action(["post"], detail=True, url_path="arrangement")
    def arrange_scores(self, request: Request, character: str, params: ArrangeInput) -> Logged:
        """Arrange the rolled scores, once"""
        return self.logged(first_choices.arrange, character, params)

    @action(["post"], detail=True, url_path="points")
    def spend_points(self, request: Request, character: str, params: SpendPointsInput) -> Logged:
        """Spend skill points"""
        return self.logged(first_choices.spend_points, character, params)
