"""Refusals that depend on who is asking, and the HTTP status and code of every refusal."""

from math import ceil
from typing import Literal

from django.core.exceptions import RequestDataTooBig

from rolls.dice import DieNeeded
from rolls.errors import BadInput, DomainError, Refused
from rolls.i18n import _, ngettext
from rolls.odds.cost import TooCostly


class TooFast(DomainError):
    """A rate limit is used up, for so many seconds more."""

    def __init__(self, why: str, seconds: int) -> None:
        if seconds > 2 * 3600:
            wait = ngettext(
                "Try again in {count:,} hour.",
                "Try again in {count:,} hours.",
                ceil(seconds / 3600),
            )
        elif seconds > 60:
            wait = ngettext(
                "Try again in {count:,} minute.",
                "Try again in {count:,} minutes.",
                ceil(seconds / 60),
            )
        else:
            wait = ngettext(
                "Try again in {count:,} second.", "Try again in {count:,} seconds.", seconds
            )
        super().__init__(_("{why} Nothing was done. {wait}", why=why, wait=wait))
        self.seconds = seconds


class Unavailable(DomainError):
    """The server has no room for it just now, though play goes on."""


class NeedsPassphrase(DomainError):
    """The host's passphrase is missing or wrong."""

    def __init__(self, detail: str) -> None:
        super().__init__(_("{why} Ask whoever runs this server for it.", why=detail), "passphrase")


class BadKey(DomainError):
    """A key, link or code that opens nothing."""


class Forbidden(DomainError):
    """The seat's role does not allow it."""


class AwaitingApproval(Forbidden):
    """The seat exists, but a GM has yet to let it in."""


class NotFound(DomainError):
    """It does not exist, or is not this seat's to see: a stranger cannot tell which."""


class DeadLink(NotFound, BadKey):
    """A personal link, invite or share link that leads nowhere."""


class TurnedAway(NotFound):
    """The seat or link was good once, so its holder is told what became of it."""

    def __init__(self, heading: str, detail: str) -> None:
        super().__init__(detail)
        self.heading = heading


class TooLarge(BadInput):
    """It is past a stated size, and was not read."""

    def __init__(
        self, what: Literal["body", "file", "stat block"], most: int, field: str | None = None
    ) -> None:
        details = {
            "body": ngettext(
                "The body is too large: the most is {count:,} byte.",
                "The body is too large: the most is {count:,} bytes.",
                most,
            ),
            "file": ngettext(
                "The file is too large: the most is {count:,} byte.",
                "The file is too large: the most is {count:,} bytes.",
                most,
            ),
            "stat block": ngettext(
                "The stat block is too large: the most is {count:,} byte.",
                "The stat block is too large: the most is {count:,} bytes.",
                most,
            ),
        }
        super().__init__(details[what], field)


class BodyTooLarge(RequestDataTooBig):
    """Raised by reading a body that the server left unread. The limit is 0 if no file is taken."""

    def __init__(self, most_file_bytes: int) -> None:
        super().__init__()
        self.most_file_bytes = most_file_bytes


# Programs rely on each code. A refusal takes the row of its nearest class.
_STATUSES_AND_CODES: dict[type, tuple[int, str]] = {
    BadInput: (400, "invalid"),
    DieNeeded: (400, "die_needed"),
    TooCostly: (400, "too_costly"),
    BadKey: (401, "bad_key"),
    Forbidden: (403, "forbidden"),
    AwaitingApproval: (403, "awaiting_approval"),
    NeedsPassphrase: (403, "needs_passphrase"),
    NotFound: (404, "not_found"),
    Refused: (409, "refused"),
    TooLarge: (413, "too_large"),
    TooFast: (429, "too_fast"),
    Unavailable: (503, "unavailable"),
}


def status_and_code(problem: DomainError) -> tuple[int, str]:
    return next(filter(None, map(_STATUSES_AND_CODES.get, type(problem).__mro__)))


def status_of(problem: DomainError) -> int:
    return status_and_code(problem)[0]
