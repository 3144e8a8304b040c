"""The pages between rolling a character and playing it: arranging scores, spreading points."""

from typing import Any

from django.urls import path

from charforge.characters import inputs
from charforge.characters.queries.pending import swap_groups
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import first_choices
from charforge.core.inputs import Input
from charforge.web.actions import (
    CHARACTER,
    SEAT,
    action,
)
from charforge.web.views.seated import CharacterPage


class ChoicePage(CharacterPage):
    live = False
    # The input's one map, whose items the form sends as `<map>.<key>`.
    map_name: str

    def input_defaults(self, kind: type[Input]) -> dict[str, object]:
        prefix = f"{self.map_name}."
        typed = {
            name.removeprefix(prefix): value
            for name, value in self.request.POST.items()
            if name.startswith(prefix) and str(value).strip()
        }
        return {self.map_name: typed}

    def context(self) -> dict[str, Any]:
        return super().context() | {"sheet": sheet_data(self.reader, self.character)}


class ArrangePage(ChoicePage):
    template = "character/arrange.html"
    map_name = "scores"
    actions = {
        "arrange": action(
            first_choices.arrange, SEAT, CHARACTER, inputs.ArrangeInput, then=ChoicePage.next_step
        )
    }

    def context(self) -> dict[str, Any]:
        return super().context() | {"groups": swap_groups(self.character)}


class PointsPage(ChoicePage):
    template = "character/points.html"
    map_name = "points"
    actions = {
        "spend": action(
            first_choices.spend_points,
            SEAT,
            CHARACTER,
            inputs.SpendPointsInput,
            then=ChoicePage.next_step,
        )
    }


urlpatterns = [
    path("arrange/", ArrangePage.as_view(), name="arrange"),
    path("points/", PointsPage.as_view(), name="points"),
]
