"""Pages for looking after a campaign: its seats, invites and settings."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from charforge.campaigns import allowances, credentials, invites, lifecycle, orders, seats
from charforge.campaigns.access import require_gm
from charforge.characters import house_settings
from charforge.links import link
from charforge.pages.base import Action
from charforge.pages.campaign import SEAT_ACTIONS, invite_links, personal_link
from charforge.pages.jinja import url
from charforge.pages.seated import CampaignPage


def _relink(page: "Seats", seat_id: str) -> None:
    key = seats.new_personal_link(page.seat, seat_id, page.browser.token)
    if seat_id != page.seat.public_id:
        name = seats.seat_in(page.campaign, seat_id).name
        page.handed_out = {"name": name, "link": link(page.request, "claim", key)}


class Seats(CampaignPage):
    template = "campaign/seats.html"
    # Someone else's new link is shown once, and must not be swept away by a live update.
    live = False
    handed_out: dict[str, str] | None = None
    actions = {
        **SEAT_ACTIONS,
        "change": Action(seats.change_seat, orders.ChangeSeat, ("seat", "player"), "Saved."),
        "close": Action(invites.close_invite, None, ("seat", "invite"), "That invite is closed."),
        "relink": Action(
            _relink, None, ("page", "player"), "The old links no longer work.", repeatable=True
        ),
    }

    def post(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        response = super().post(request, **kwargs)
        # The key is stored only as a hash, so it cannot wait for a redirect.
        return self.render({}) if self.handed_out and response.status_code < 400 else response

    def context(self) -> dict[str, Any]:
        seat = self.seat
        held = credentials.seats_of_browser(self.browser.token).filter(campaign=self.campaign)
        return super().context() | {
            "roster": [(each, allowances.rolls_left(each)) for each in seats.roster(seat)],
            "invites": invite_links(self) if seat.is_gm else [],
            "personal_link": personal_link(self),
            "handed_out": self.handed_out,
            "other_seats": [
                (each, url("claim", credentials.key_of_browser(each, self.browser.token)))
                for each in held.exclude(pk=seat.pk)
            ],
        }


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
