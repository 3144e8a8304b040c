"""Downloading a campaign and its characters, and bringing such files in."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path

from charforge.campaigns.allowances import rolls_left
from charforge.campaigns.inputs import Order
from charforge.campaigns.models import Seat
from charforge.characters.bringing_in import may_bring_in, require_may_bring_in
from charforge.characters.finding import visible_characters
from charforge.downloads import Download
from charforge.exchange import campaign_files, character_files
from charforge.exchange.files import reading, spreadsheets
from charforge.exchange.files.uploads import CampaignUpload, CharacterUpload
from charforge.exchange.newcomers import store_newcomer
from charforge.pages.base import Action, Page
from charforge.pages.founding import founding
from charforge.pages.jinja import url
from charforge.pages.seated import CampaignPage, CharacterPage


def _bring_in(seat: Seat, order: CharacterUpload) -> str:
    return store_newcomer(seat, order.newcomer)


class Files(CampaignPage):
    template = "files/campaign.html"
    live = False
    actions = {
        "bring-in": Action(_bring_in, CharacterUpload, then=lambda _, made: url("sheet", made))
    }

    def order_defaults(self, kind: type[Order]) -> dict[str, object]:
        require_may_bring_in(self.seat)
        return {"seat": self.seat}

    def context(self) -> dict[str, Any]:
        characters = visible_characters(self.seat).order_by("status", "pk")
        return super().context() | {
            "characters": list(characters.values("public_id", "name", "status", "hidden")),
            "may_bring_in": may_bring_in(self.seat),
            "rolls_left": rolls_left(self.seat),
        }


class ImportCampaign(Page):
    template = "files/import.html"
    actions = {
        "import": founding(
            lambda order: campaign_files.store_campaign(order.campaign),
            CampaignUpload,
            leads_to="seats",
            costly=True,
        )
    }

    def context(self) -> dict[str, Any]:
        return {"most_bytes": reading.MOST_BYTES, "most": reading.MOST}


class CampaignDownload(CampaignPage):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        make: Callable[[Seat], Download] = self.kwargs["make"]
        return make(self.seat).response()


class CharacterDownload(CharacterPage):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        make: Callable[[Seat, str], Download] = self.kwargs["make"]
        return make(self.seat, kwargs["character"]).response()


_CAMPAIGN, _CHARACTER = "campaigns/<token:campaign>/files/", "characters/<token:character>/"
_of_campaign, _of_character = CampaignDownload.as_view(), CharacterDownload.as_view()

urlpatterns = [
    path("import/", ImportCampaign.as_view(), name="import-campaign"),
    path(_CAMPAIGN, Files.as_view(), name="campaign-files"),
    *(
        path(address, view, {"make": make}, name)
        for name, address, view, make in (
            ("campaign-export", _CAMPAIGN + "json/", _of_campaign, campaign_files.export_campaign),
            ("roster-csv", _CAMPAIGN + "roster/", _of_campaign, spreadsheets.roster),
            ("campaign-log-csv", _CAMPAIGN + "log/", _of_campaign, spreadsheets.campaign_log),
            (
                "character-export",
                _CHARACTER + "export/",
                _of_character,
                character_files.export_character,
            ),
            (
                "character-log-csv",
                _CHARACTER + "log/csv/",
                _of_character,
                spreadsheets.character_log,
            ),
        )
    ),
]
