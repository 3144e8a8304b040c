"""Reading a pasted webhook URL. Only its ids and token are kept, never its host."""

import re
from typing import NamedTuple

from rolls.errors import BadInput
from rolls.i18n import _

_WEBHOOK = re.compile(
    r"(?i:https://(?:(?:www|canary|ptb)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{17,20})/(?P<token>[\w-]{32,200})/?"
    r"(?:\?(?:(?:thread_id=(?P<thread>\d{17,20})"
    r"|(?:wait|with_components)=(?:[Tt]rue|[Ff]alse|1|0))(?:&|\Z))*)?",
    re.ASCII,
)


class Address(NamedTuple):
    discord_id: str
    token: str
    thread_id: str


def read_address(url: str) -> Address:
    found = _WEBHOOK.fullmatch(url)
    if found is None:
        raise BadInput(
            _(
                "That is not a whole Discord webhook URL. "
                "Use Discord's Copy Webhook URL button, and paste what it gives."
            ),
            "url",
        )
    return Address(found["id"], found["token"], found["thread"] or "")
