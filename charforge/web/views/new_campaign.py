"""The action of every form that makes a campaign."""

from collections.abc import Callable

from charforge.campaigns.models import Seat
from charforge.campaigns.services import credentials
from charforge.core.inputs import AnInput
from charforge.web.jinja import url
from charforge.web.views.base import Action


def founding(
    make: Callable[[AnInput], Seat],
    params: type[AnInput],
    *,
    leads_to: str = "campaign",
    costly: bool = False,
) -> Action:
    """`make` returns the GM's seat, which goes to the browser that sent the form."""

    def handler(browser: str, given: AnInput) -> str:
        gm = make(given)
        credentials.hand_to_browser(gm, browser)
        return gm.campaign.public_id

    return Action(
        handler, params, ("browser",), then=lambda _, made: url(leads_to, made), costly=costly
    )
