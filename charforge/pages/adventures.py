"""The end of an adventure, and its recap."""

from typing import Any

from charforge.characters import adventures, growth, orders
from charforge.characters.finding import party_of
from charforge.characters.recap import recap
from charforge.characters.review import review_adventure
from charforge.pages.base import Action
from charforge.pages.jinja import url
from charforge.pages.seated import CampaignPage

DUE_ROLL_ACTIONS = {
    "improve": Action(growth.improve, orders.Improve, ("seat", "character")),
    "improve-party": Action(growth.improve_party, notice="Every due roll is made."),
}


class EndAdventure(CampaignPage):
    template = "campaign/end_adventure.html"
    # What the GM is looking over must hold still. If it has changed, the form says so.
    live = False
    actions = {
        "end": Action(
            adventures.end_adventure,
            orders.EndAdventure,
            then=lambda page, number: url("recap", page.campaign.public_id, number),
        )
    }

    def context(self) -> dict[str, Any]:
        return super().context() | {
            "review": review_adventure(self.seat),
            "party": list(party_of(self.seat).values("public_id", "name", "seat__name")),
        }


class Recap(CampaignPage):
    template = "campaign/recap.html"
    actions = DUE_ROLL_ACTIONS

    def context(self) -> dict[str, Any]:
        return super().context() | {"recap": recap(self.seat, self.kwargs["number"])}
