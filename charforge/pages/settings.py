"""A campaign's settings, and the menu of its less used pages."""

from typing import Any

from charforge.campaigns import lifecycle, orders
from charforge.campaigns.access import require_gm
from charforge.characters import house_settings
from charforge.characters.bringing_in import may_bring_in
from charforge.pages.base import Action
from charforge.pages.jinja import url
from charforge.pages.seated import CampaignPage


class More(CampaignPage):
    template = "campaign/more.html"
    live = False

    def context(self) -> dict[str, Any]:
        return super().context() | {"may_bring_in": may_bring_in(self.seat)}


class Settings(CampaignPage):
    template = "campaign/settings.html"
    live = False
    actions = {
        "save": Action(house_settings.change_settings, orders.ChangeSettings, notice="Saved."),
        "archive": Action(lifecycle.archive, orders.Archive, notice="Done."),
        "delete": Action(
            lifecycle.delete,
            orders.DeleteCampaign,
            then=lambda page, _: url("restore", page.campaign.public_id),
        ),
    }

    def load(self) -> None:
        super().load()
        require_gm(self.seat, "change the campaign's settings")

    def context(self) -> dict[str, Any]:
        context = super().context()
        return context | {"saved": house_settings.settings_of(self.campaign, context["rules"])}
