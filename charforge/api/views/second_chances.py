"""What can be done about the roll that just failed. `pending/` lists what is on offer."""

from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.views.base import BaseCharacterViewSet, Logged
from charforge.characters.inputs import SecondChanceInput, SpendInput
from charforge.characters.services import second_chances


class SecondChanceViewSet(BaseCharacterViewSet):
    @action(["post"], detail=True, url_path="fate")
    def spend_fate(self, request: Request, character: str, params: SecondChanceInput) -> Logged:
        """Spend a fate point on the roll that just failed"""
        return self.logged(second_chances.spend_fate, character, params)

    @action(["post"], detail=True, url_path="pushes")
    def push(self, request: Request, character: str, params: SecondChanceInput) -> Logged:
        """Push the check that just failed"""
        return self.logged(second_chances.push, character, params)

    @action(["post"], detail=True, url_path="spends")
    def spend(self, request: Request, character: str, params: SpendInput) -> Logged:
        """Spend just enough of a track to turn the check that just failed"""
        return self.logged(second_chances.spend, character, params)
