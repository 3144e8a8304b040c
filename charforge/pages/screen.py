"""The GM's screen."""

from typing import Any

from charforge.campaigns.access import require_gm
from charforge.characters import adventures, calls, creation, logbook, orders, play
from charforge.characters.finding import party_of
from charforge.characters.party import COLUMNS, PartyFilter, party_table
from charforge.pages.adventures import DUE_ROLL_ACTIONS
from charforge.pages.base import Action
from charforge.pages.campaign import FEED_LENGTH
from charforge.pages.forms import order_from
from charforge.pages.jinja import url
from charforge.pages.seated import DICE_ACTIONS, ENTRY_ACTIONS, CampaignPage


class Screen(CampaignPage):
    template = "campaign/screen.html"
    actions = {
        **ENTRY_ACTIONS,
        **DICE_ACTIONS,
        **DUE_ROLL_ACTIONS,
        "call": Action(calls.call_for_check, orders.PartyCheck),
        "answer-rest": Action(calls.answer_for_the_rest, orders.OpenCall, rolls=True),
        "withdraw": Action(calls.withdraw_call, orders.OpenCall),
        "free-roll": Action(play.free_roll, orders.FreeRoll),
        "new-day": Action(adventures.new_day),
        "hidden": Action(
            creation.roll_hidden_characters,
            orders.NewHiddenCharacters,
            then=lambda page, _: url("screen", page.campaign.public_id) + "?show=hidden",
        ),
    }

    def load(self) -> None:
        super().load()
        require_gm(self.seat, "look behind the GM's screen")

    def context(self) -> dict[str, Any]:
        context, wanted = super().context(), order_from(PartyFilter, self.request.GET)
        abilities = [ability.key for ability in context["rules"].abilities]
        unanswered = list(party_of(self.seat).exclude(call=None).values_list("name", flat=True))
        return context | {
            "wanted": wanted,
            "rows": party_table(self.seat, wanted),
            "skill": None if wanted.sort in (*COLUMNS, *abilities) else wanted.sort,
            "unanswered": unanswered,
            "call": calls.open_call(self.seat) if unanswered else None,
            "feed": logbook.newest(self.log(), FEED_LENGTH),
        }
