"""The campaign's own page: the party, who has joined, and the feed."""

from typing import Any

from charforge.campaigns import inputs as campaign_orders
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.seating import rolls_left, who_has_joined
from charforge.campaigns.queries.ways_in import invites_of, key_of_browser
from charforge.campaigns.services import allowances, invites, seats
from charforge.characters import inputs
from charforge.characters.queries import log
from charforge.characters.queries.party import party_rows
from charforge.characters.queries.pending import earns_roll_back
from charforge.characters.services import adventures, creation, identity, play
from charforge.core.links import is_local_only, link
from charforge.discord import channel
from charforge.web.jinja import url
from charforge.web.views.base import Action
from charforge.web.views.seated import DICE_ACTIONS, ENTRY_ACTIONS, CampaignPage, SeatedPage

FEED_LENGTH = 12


def _fate_of_request(page: SeatedPage) -> str:
    if page.seat.wants_roll:
        return "Asked. Your GM sees it on the campaign page."
    if rolls_left(page.seat) == 0:
        return "Your GM declined another roll."
    return "Your GM granted another roll."


ROLL_ACTIONS = {
    "roll": Action(
        creation.roll_character, inputs.NewCharacterInput, then=lambda _, made: url("reveal", made)
    ),
    "ask": Action(allowances.ask_for_roll, notice=_fate_of_request),
    "link-saved": Action(seats.note_link_saved, notice="Good. It stays under Seats."),
}
SEAT_ACTIONS = {
    "approve": Action(seats.approve, None, ("seat", "player"), "They are in."),
    "remove": Action(seats.remove, None, ("seat", "player"), "Removed. Their characters stay."),
    "grant": Action(
        allowances.answer_roll_request,
        campaign_orders.AnswerRollRequestInput,
        ("seat", "player"),
        "Answered.",
    ),
    "invite": Action(
        invites.new_invite, campaign_orders.NewInviteInput, notice="The new invite is ready."
    ),
}


def personal_link(page: SeatedPage) -> str:
    return link(page.request, "claim", key_of_browser(page.seat, page.browser.token))


def invite_links(page: SeatedPage) -> list[dict[str, Any]]:
    return [
        {
            "code": invite.code,
            "single_use": invite.single_use,
            "link": (address := link(page.request, "join", invite.code)),
            "local_only": is_local_only(address),
        }
        for invite in invites_of(page.seat)
    ]


class CampaignHomePage(CampaignPage):
    template = "campaign/table.html"
    actions = {
        **ENTRY_ACTIONS,
        **DICE_ACTIONS,
        **ROLL_ACTIONS,
        **SEAT_ACTIONS,
        "free-roll": Action(play.free_roll, inputs.FreeRollInput),
        "refuse": Action(seats.refuse, None, ("seat", "player"), "Refused. They are told so."),
        "new-day": Action(adventures.new_day),
        "status": Action(identity.set_status, inputs.SetStatusInput, ("seat", "character")),
    }

    def context(self) -> dict[str, Any]:
        context, seat = super().context(), self.seat
        characters = [row for row in party_rows(seat) if not row["hidden"]]
        roster = who_has_joined(seat)
        open_invites = invite_links(self) if seat.is_gm else []
        gms = {each["public_id"] for each in roster if each["is_gm"]}
        return context | {
            "party": [row for row in characters if row["status"] == "active"],
            "gone": [row for row in characters if row["status"] != "active"],
            "to_confirm": [
                row
                for row in characters
                if earns_roll_back(row["status"], row["roll_returned"], row["seat"] in gms)
            ],
            "short_names": {each.key: each.short_name for each in context["rules"].abilities},
            "roster": roster,
            "waiting": [each for each in roster if each["status"] == Seat.Status.WAITING],
            "rolls_left": rolls_left(seat),
            "invite": next((each for each in open_invites if not each["single_use"]), None),
            "personal_link": None if seat.link_saved else personal_link(self),
            "discord_notice": channel.notice_for(seat),
            "feed": log.newest(self.log(), FEED_LENGTH),
        }
