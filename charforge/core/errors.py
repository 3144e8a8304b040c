"""Refusals that depend on who is asking, and the HTTP status of every refusal."""

from math import ceil

from rolls.errors import BadInput, DomainError, Refused
from rolls.messages import counted


class TooFast(DomainError):
    """A rate limit is used up, for so many seconds more."""

    def __init__(self, why: str, seconds: int) -> None:
        wait = counted(ceil(seconds / 60), "minute") if seconds > 60 else counted(seconds, "second")
        super().__init__(f"{why} Nothing was done. Try again in {wait}.")
        self.seconds = seconds


class NeedsPassphrase(DomainError):
    """The host's passphrase is missing or wrong."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"{detail} Ask whoever runs this server for it.", "passphrase")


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

    def __init__(self, what: str, most: int, field: str | None = None) -> None:
        super().__init__(f"The {what} is too large: the most is {most:,} bytes.", field)


_STATUSES = {
    TooLarge: 413,
    BadInput: 400,
    Forbidden: 403,
    NeedsPassphrase: 403,
    NotFound: 404,
    BadKey: 401,
    Refused: 409,
    TooFast: 429,
}


def status_of(problem: DomainError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(problem, kind))
