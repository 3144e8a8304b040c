"""The page where a GM pastes or uploads a skill list, and sees what it will do."""

from typing import Any

from django.urls import path

from charforge.campaigns.permissions import require_gm
from charforge.campaigns.queries.rules import rules_of
from charforge.importexport.skill_list import replacing
from charforge.importexport.skill_list.replacing import Preview, SkillListInput
from charforge.web.actions import (
    PAGE,
    SEAT,
    action,
)
from charforge.web.views.previewing import PreviewingPage
from rolls.i18n import _, gettext_noop


def _preview(page: "SkillListPage", params: SkillListInput) -> None:
    page.preview = replacing.preview_list(page.seat, params)


class SkillListPage(PreviewingPage):
    template = "campaign/skill_list.html"
    preview: Preview | None = None
    actions = {
        "preview": action(_preview, PAGE, SkillListInput, repeatable=True, preview=True),
        "replace": action(
            replacing.replace_list,
            SEAT,
            SkillListInput,
            notice=gettext_noop("The skill list is saved."),
        ),
    }

    def load(self) -> None:
        super().load()
        require_gm(self.seat, refusal=_("Only a GM can replace the skill list."))

    def context(self) -> dict[str, Any]:
        current = replacing.current_list(rules_of(self.campaign))
        return super().context() | {"preview": self.preview, "current": current}


urlpatterns = [path("", SkillListPage.as_view(), name="skill-list")]
