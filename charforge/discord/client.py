"""One request to Discord, and what its answer means."""

import json
from enum import Enum, auto
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from typing import NamedTuple

from charforge.discord.models import Webhook

HOST = "discord.com"
TIMEOUT_SECONDS = 10
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (charforge, 1)"}
_SUPPRESS_EMBEDS = 1 << 2
_USUAL_WAIT_SECONDS = 5
_LONGEST_WAIT_SECONDS = 24 * 3600


class Verdict(Enum):
    POSTED = auto()
    LIMITED = auto()
    # This message will never be taken, though the next may be.
    REFUSED = auto()
    DELETED = auto()
    FAILED = auto()


class Reply(NamedTuple):
    """`cause` is safe to log. `wait` is in seconds, and `for_all` extends it to every webhook."""

    verdict: Verdict
    cause: str
    wait: float = 0
    for_all: bool = False


_VERDICTS = {
    200: Verdict.POSTED,
    204: Verdict.POSTED,
    400: Verdict.REFUSED,
    401: Verdict.DELETED,
    404: Verdict.DELETED,
    429: Verdict.LIMITED,
}


def post(webhook: Webhook, content: str) -> Reply:
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    # Unlike urllib, http.client follows no redirect and takes no proxy from the environment.
    connection = HTTPSConnection(HOST, timeout=TIMEOUT_SECONDS)
    try:
        connection.request("POST", _path(webhook), json.dumps(body), _HEADERS)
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


def _understood(response: HTTPResponse) -> Reply:
    verdict = _VERDICTS.get(response.status, Verdict.FAILED)
    wait = _seconds(response.getheader("Retry-After"))
    if response.getheader("X-RateLimit-Remaining") == "0":
        wait = max(wait, _seconds(response.getheader("X-RateLimit-Reset-After")))
    if verdict == Verdict.LIMITED:
        wait = max(wait, _retry_after(response)) or _USUAL_WAIT_SECONDS
    for_all = response.getheader("X-RateLimit-Global") == "true"
    return Reply(verdict, f"HTTP {response.status}", wait, for_all)


def _retry_after(response: HTTPResponse) -> float:
    try:
        return _seconds(json.loads(response.read(4096))["retry_after"])
    except (ValueError, LookupError, TypeError):
        # The network in front of Discord answers in HTML.
        return 0


def _seconds(given: str | float | None) -> float:
    try:
        seconds = float(given or 0)
    except ValueError:
        return 0
    return min(seconds, _LONGEST_WAIT_SECONDS) if seconds > 0 else 0
