"""The action of every form that makes a campaign."""

from collections.abc import Callable

from charforge.campaigns.models import Seat
from charforge.campaigns.services import credentials
from charforge.core.inputs import AnOrder
from charforge.web.jinja import url
from charforge.web.views.base import Action


def founding(
    make: Callable[[AnOrder], Seat],
    order: type[AnOrder],
    *,
    leads_to: str = "campaign",
    costly: bool = False,
) -> Action:
    """`make` returns the GM's seat, which goes to the browser that sent the form."""

    def door(browser: str, given: AnOrder) -> str:
        gm = make(given)
        credentials.hand_to_browser(gm, browser)
        return gm.campaign.public_id

    return Action(
        door, order, ("browser",), then=lambda _, made: url(leads_to, made), costly=costly
    )
