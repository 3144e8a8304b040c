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
from charforge.web.actions import (
    CHARACTER,
    PLAYER,
    SEAT,
    action,
)
from charforge.web.jinja import url
from charforge.web.views.seated import DICE_ACTIONS, ENTRY_ACTIONS, CampaignPage, SeatedPage
from rolls.i18n import _, gettext_noop

FEED_LENGTH = 12


def _fate_of_request(page: SeatedPage) -> str:
    if page.seat.wants_roll:
        return _("Asked. Your GM sees it on the campaign page.")
    if rolls_left(page.seat) == 0:
        return _("Your GM declined another roll.")
    return _("Your GM granted another roll.")


ROLL_ACTIONS = {
    "roll": action(
        creation.roll_character,
        SEAT,
        inputs.NewCharacterInput,
        then=lambda _page, made: url("reveal", made),
    ),
    "ask": action(allowances.ask_for_roll, SEAT, notice=_fate_of_request),
    "link-saved": action(
        seats.note_link_saved, SEAT, notice=gettext_noop("Good. It stays under Seats.")
    ),
}
SEAT_ACTIONS = {
    "approve": action(seats.approve, SEAT, PLAYER, notice=gettext_noop("They are in.")),
    "remove": action(
        seats.remove, SEAT, PLAYER, notice=gettext_noop("Removed. Their characters stay.")
    ),
    "grant": action(
        allowances.answer_roll_request,
        SEAT,
        PLAYER,
        campaign_orders.AnswerRollRequestInput,
        notice=gettext_noop("Answered."),
    ),
    "invite": action(
        invites.new_invite,
        SEAT,
        campaign_orders.NewInviteInput,
        notice=gettext_noop("The new invite is ready."),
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
        "free-roll": action(play.free_roll, SEAT, inputs.FreeRollInput),
        "refuse": action(
            seats.refuse, SEAT, PLAYER, notice=gettext_noop("Refused. They are told so.")
        ),
        "new-day": action(adventures.new_day, SEAT, inputs.NewDayInput),
        "status": action(identity.set_status, SEAT, CHARACTER, inputs.SetStatusInput),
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
