"""The step between new rules and saving them: what changes, and whom it touches."""

from typing import Any

from django.http import HttpResponse
from django.utils.functional import cached_property
from pydantic import Json
from pydantic_core import to_json

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.characters.services import rule_changes
from charforge.core.inputs import Count, Input
from charforge.core.tokens import new_id
from charforge.web.forms import Forms, FormState
from charforge.web.jinja import render, url
from charforge.web.views.seated import CampaignPage
from rolls.errors import Refused
from rolls.i18n import _
from rolls.ruleset import Ruleset
from rolls.ruleset.reading import read_ruleset


class OpenedInput(Input):
    version: Count


class ReviewedInput(OpenedInput):
    """The rules travel in the form, so that nothing is stored before they are confirmed."""

    rules: Json[dict[str, Any]]


def confirm(seat: Seat, params: ReviewedInput) -> str:
    return rule_changes.change_rules(seat, read_ruleset(params.rules), params.version)


class ChangingRulesPage(CampaignPage):
    # An update from the table must not sweep a draft away.
    live = False

    def load(self) -> None:
        super().load()
        require_gm(self.seat, refusal=_("Only a GM can change the rules."))

    @cached_property
    def draft_id(self) -> str:
        """Follows a draft from form to form, so that the browser knows which one was saved."""
        return self.request.POST.get("draft", "")[:40] or new_id()

    def review(self, revised: Ruleset, version: int | None = None) -> HttpResponse:
        """`version` is that of the rules which `revised` began from, if it began from any."""
        if version not in (None, self.campaign.rules_version):
            raise Refused(_("The rules were changed after you opened them."), "version")
        editor = url("edit-rules", self.campaign.public_id)
        shown = {
            "page": self,
            "forms": Forms(self.request, editor, self.live, FormState("")),
            "impact": rule_changes.preview_change(self.seat, revised),
            "revised": to_json(revised.model_dump(exclude_defaults=True)).decode(),
        }
        return render("rules/review.html", self.context() | shown)
