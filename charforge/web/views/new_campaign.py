"""The action of every form that makes a campaign."""

from collections.abc import Callable

from charforge.campaigns.models import Seat
from charforge.campaigns.services import credentials
from charforge.core.inputs import AnInput
from charforge.web.actions import (
    BROWSER,
    Action,
    action,
)
from charforge.web.jinja import url


def founding(
    make: Callable[[AnInput], Seat],
    params: type[AnInput],
    *,
    costly: bool = False,
) -> Action:
    """`make` returns the GM's seat, which goes to the browser that sent the form."""

    def handler(browser: str, given: AnInput) -> str:
        gm = make(given)
        credentials.hand_to_browser(gm, browser)
        return gm.campaign.public_id

    return action(
        handler, BROWSER, params, then=lambda _, made: url("campaign", made), costly=costly
    )
