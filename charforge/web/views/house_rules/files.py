"""Ruleset files: downloading one, changing the rules to one, and starting a campaign from one."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from charforge.campaigns.permissions import require_open
from charforge.core.errors import status_of
from charforge.importexport import ruleset_files
from charforge.importexport.ruleset_files import CampaignFromRulesInput, GivenRulesInput
from charforge.web.forms import FormState, upload_from
from charforge.web.views.base import Page
from charforge.web.views.house_rules.reviewing import ChangingRulesPage
from charforge.web.views.new_campaign import founding
from charforge.web.views.seated import CampaignPage
from rolls.errors import DomainError


class DownloadRulesPage(CampaignPage):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponseBase:  # type: ignore[override]
        return ruleset_files.download(self.campaign).response()


class UploadRulesPage(ChangingRulesPage):
    template = "rules/upload.html"

    def context(self) -> dict[str, Any]:
        return super().context() | {"most_bytes": GivenRulesInput.most_bytes}

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        require_open(self.campaign)
        return super().get(request, **kwargs)

    def post(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        try:
            return self.review(
                GivenRulesInput.model_validate(upload_from(request, GivenRulesInput)).read()
            )
        except DomainError as problem:
            problem.field = "file"
            return self.render({}, FormState("upload", request.POST, problem), status_of(problem))


class StartFromFilePage(Page):
    template = "rules/start.html"
    actions = {"start": founding(ruleset_files.start_campaign, CampaignFromRulesInput, costly=True)}

    def context(self) -> dict[str, Any]:
        return {"most_bytes": CampaignFromRulesInput.most_bytes}
