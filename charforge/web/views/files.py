"""Downloading a campaign and its characters, and bringing such files in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path

from charforge.campaigns.idempotency import Staging
from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import may_bring_in, require_may_bring_in
from charforge.campaigns.queries.seating import rolls_left
from charforge.campaigns.services import credentials
from charforge.characters.queries.visibility import visible_characters
from charforge.core.downloads import Download
from charforge.core.inputs import Input
from charforge.importexport import campaign_files, character_files
from charforge.importexport.files import reading, spreadsheets
from charforge.importexport.files.uploads import ExportedFileUpload
from charforge.importexport.newcomers import staged_newcomer
from charforge.web.actions import (
    BROWSER,
    SEAT,
    action,
)
from charforge.web.forms import input_from
from charforge.web.jinja import url
from charforge.web.views.base import Page
from charforge.web.views.seated import CampaignPage, CharacterPage


def _bring_in(seat: Seat, params: ExportedFileUpload) -> Staging:
    return staged_newcomer(seat, params.file)


@contextmanager
def _import(browser: str, params: ExportedFileUpload) -> Iterator[Callable[[], str]]:
    with campaign_files.staged_campaign(params.file) as finish:

        def seat_the_visitor() -> str:
            gm = Seat.objects.get(public_id=finish())
            credentials.hand_to_browser(gm, browser)
            return gm.campaign.public_id

        yield seat_the_visitor


class FilesPage(CampaignPage):
    template = "files/campaign.html"
    live = False
    actions = {
        "bring-in": action(
            _bring_in,
            SEAT,
            ExportedFileUpload,
            then=lambda _, made: url("sheet", made),
            staged=True,
        )
    }

    def input_defaults(self, kind: type[Input]) -> dict[str, object]:
        require_may_bring_in(self.seat)
        return {}

    def context(self) -> dict[str, Any]:
        characters = visible_characters(self.seat).order_by("status", "pk")
        return super().context() | {
            "characters": list(characters.values("public_id", "name", "status", "hidden")),
            "may_bring_in": may_bring_in(self.seat),
            "rolls_left": rolls_left(self.seat),
        }


class ImportCampaignPage(Page):
    template = "files/import.html"
    actions = {
        "import": action(
            _import,
            BROWSER,
            ExportedFileUpload,
            then=lambda _, made: url("seats", made),
            costly=True,
            staged=True,
        )
    }

    def context(self) -> dict[str, Any]:
        return {"most_bytes": reading.MOST_BYTES, "most": reading.MOST}


class CampaignDownload(CampaignPage):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponseBase:  # type: ignore[override]
        make: Callable[[Seat], Download] = self.kwargs["make"]
        return make(self.seat).response()


class CharacterDownload(CharacterPage):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponseBase:  # type: ignore[override]
        make: Callable[..., Download] = self.kwargs["make"]
        wanted = input_from(character_files.WantedInput, request.GET)
        return make(self.seat, kwargs["character"], secrets=wanted.secrets).response()


def _of_campaign(address: str, make: Callable[[Seat], Download], name: str) -> URLPattern:
    route = f"campaigns/<token:campaign>/files/{address}"
    return path(route, CampaignDownload.as_view(), {"make": make}, name)


def _of_character(address: str, make: Callable[..., Download], name: str) -> URLPattern:
    route = f"characters/<token:character>/{address}"
    return path(route, CharacterDownload.as_view(), {"make": make}, name)


urlpatterns = [
    path("import/", ImportCampaignPage.as_view(), name="import-campaign"),
    path("campaigns/<token:campaign>/files/", FilesPage.as_view(), name="campaign-files"),
    _of_campaign("json/", campaign_files.export_campaign, "campaign-export"),
    _of_campaign("roster/", spreadsheets.roster, "roster-csv"),
    _of_campaign("log/", spreadsheets.campaign_log, "campaign-log-csv"),
    _of_character("export/", character_files.export_character, "character-export"),
    _of_character("log/csv/", spreadsheets.character_log, "character-log-csv"),
]
