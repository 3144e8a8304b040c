"""The page of a campaign's seats, invites and personal links."""

from typing import Any

from charforge.campaigns import inputs
from charforge.campaigns.queries import seating
from charforge.campaigns.queries.seating import rolls_left
from charforge.campaigns.queries.ways_in import key_of_browser, seat_with_key, seats_of_browser
from charforge.campaigns.services import invites, seats
from charforge.core.links import link
from charforge.core.tokens import derived_secret, new_id
from charforge.web.actions import (
    INVITE,
    PAGE,
    PLAYER,
    SEAT,
    Action,
    action,
)
from charforge.web.jinja import url
from charforge.web.namesakes import labels
from charforge.web.views.campaign import SEAT_ACTIONS, invite_links, personal_link
from charforge.web.views.seated import CampaignPage
from rolls.i18n import _, gettext_noop


def _relink(page: "SeatsPage", seat_id: str) -> str:
    """Returns a salt, from which this browser alone can work out the new key to show it."""
    salt, browser = new_id(), page.browser.token
    seats.new_personal_link(page.seat, seat_id, browser, derived_secret(browser, salt))
    return salt


class SeatsPage(CampaignPage):
    template = "campaign/seats.html"
    # Someone else's new link must not be swept away by a live update.
    live = False
    actions = {
        **SEAT_ACTIONS,
        "change": action(
            seats.change_seat, SEAT, PLAYER, inputs.ChangeSeatInput, notice=gettext_noop("Saved.")
        ),
        "close": action(
            invites.close_invite, SEAT, INVITE, notice=gettext_noop("That invite is closed.")
        ),
        "relink": action(_relink, PAGE, PLAYER),
    }

    def result_context(self, done: Action, result: str) -> dict[str, Any]:
        if done is not self.actions["relink"]:
            return super().result_context(done, result)
        key = derived_secret(self.browser.token, result)
        if holder := seat_with_key(key):
            return {"handed_out": {"to": holder, "link": link(self.request, "claim", key)}}
        return {"notice": _("The old links no longer work.")}

    def context(self) -> dict[str, Any]:
        seat, roster = self.seat, seating.roster(self.seat)
        held = seats_of_browser(self.browser.token).filter(campaign=self.campaign)
        return super().context() | {
            "roster": [(each, rolls_left(each)) for each in roster],
            "labels": labels(seat, roster),
            "locked_out": seats.locked_out(seat) if seat.is_gm else [],
            "invites": invite_links(self) if seat.is_gm else [],
            "personal_link": personal_link(self),
            "handed_out": None,
            "other_seats": [
                (each, url("claim", key_of_browser(each, self.browser.token)))
                for each in held.exclude(pk=seat.pk)
            ],
        }
