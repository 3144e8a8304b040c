"""One request to Discord, and what its answer means."""

import json
from enum import Enum, auto
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from typing import Any, NamedTuple

from charforge import __version__
from charforge.core.links import printed_link
from charforge.discord.models import Webhook

HOST = "discord.com"
TIMEOUT_SECONDS = 10
_SUPPRESS_EMBEDS = 1 << 2
_USUAL_WAIT_SECONDS = 5
_LONGEST_WAIT_SECONDS = 24 * 3600


class Verdict(Enum):
    POSTED = auto()
    LIMITED = auto()
    # This message will never be taken, though the next may be.
    REFUSED = auto()
    # No message will be taken until a GM mends something.
    STOPPED = auto()
    DELETED = auto()
    FAILED = auto()


class Reply(NamedTuple):
    """`cause` is safe to log. `wait` is in seconds, and `for_all` extends it to every webhook."""

    verdict: Verdict
    cause: str
    wait: float = 0
    for_all: bool = False
    obstacle: str = ""


_TAKEN = (200, 204)
_BY_STATUS: dict[int, Verdict | Webhook.Obstacle] = {
    **dict.fromkeys(_TAKEN, Verdict.POSTED),
    400: Verdict.REFUSED,
    401: Webhook.Obstacle.TOKEN,
    403: Webhook.Obstacle.ACCESS,
    404: Webhook.Obstacle.CHANNEL,
    429: Verdict.LIMITED,
}
# The code in an error's body says more than its status.
_BY_CODE: dict[int, Verdict | Webhook.Obstacle] = {
    10003: Webhook.Obstacle.CHANNEL,  # unknown channel
    10015: Verdict.DELETED,  # unknown webhook
    50027: Webhook.Obstacle.TOKEN,  # invalid token
    50083: Webhook.Obstacle.CHANNEL,  # archived thread
    160005: Webhook.Obstacle.CHANNEL,  # locked thread
    200000: Verdict.REFUSED,  # automatic moderation
    220001: Webhook.Obstacle.FORUM,  # no thread given
    240000: Verdict.REFUSED,  # the filter of harmful links
}


def post(webhook: Webhook, content: str) -> Reply:
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    # Unlike urllib, http.client follows no redirect and takes no proxy from the environment.
    connection = HTTPSConnection(HOST, timeout=TIMEOUT_SECONDS)
    try:
        connection.request("POST", _path(webhook), json.dumps(body), _headers())
        with connection.getresponse() as response:
            return _understood(response)
    except (OSError, HTTPException) as error:
        # Its text might quote the address.
        return Reply(Verdict.FAILED, type(error).__name__)
    finally:
        connection.close()


def _path(webhook: Webhook) -> str:
    # Without `wait`, Discord reports no error for a message that it fails to save.
    path = f"/api/v10/webhooks/{webhook.discord_id}/{webhook.token}?wait=true"
    return f"{path}&thread_id={webhook.thread_id}" if webhook.thread_id else path


def _headers() -> dict[str, str]:
    # Discord asks for this form, and may block any other.
    agent = f"DiscordBot ({printed_link('home')}, {__version__}) charforge"
    return {"Content-Type": "application/json", "User-Agent": agent}


def _understood(response: HTTPResponse) -> Reply:
    error = {} if response.status in _TAKEN else _error_in(response)
    code = error["code"] if isinstance(error.get("code"), int) else 0
    meaning = _BY_CODE.get(code) or _BY_STATUS.get(response.status, Verdict.FAILED)
    verdict, obstacle = (Verdict.STOPPED, meaning) if isinstance(meaning, str) else (meaning, "")
    wait = _seconds(response.getheader("Retry-After"))
    if response.getheader("X-RateLimit-Remaining") == "0":
        wait = max(wait, _seconds(response.getheader("X-RateLimit-Reset-After")))
    if verdict == Verdict.LIMITED:
        wait = max(wait, _seconds(error.get("retry_after"))) or _USUAL_WAIT_SECONDS
    for_all = response.getheader("X-RateLimit-Global") == "true"
    return Reply(verdict, f"HTTP {response.status}, code {code}", wait, for_all, obstacle)


def _error_in(response: HTTPResponse) -> dict[str, Any]:
    try:
        error = json.loads(response.read(4096))
    except (ValueError, RecursionError):
        # The network in front of Discord answers in HTML.
        return {}
    return error if isinstance(error, dict) else {}


def _seconds(given: Any) -> float:
    try:
        seconds = float(given or 0)
    except (ValueError, TypeError, OverflowError):
        return 0
    return min(seconds, _LONGEST_WAIT_SECONDS) if seconds > 0 else 0
