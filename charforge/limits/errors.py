"""What the gates refuse with, and the refusal that they count."""

from math import ceil

from rolls.errors import Problem
from rolls.wording import counted


class TooFast(Problem):
    """A rate limit is used up, for so many seconds more."""

    def __init__(self, why: str, seconds: int) -> None:
        wait = counted(ceil(seconds / 60), "minute") if seconds > 60 else counted(seconds, "second")
        super().__init__(f"{why} Nothing was done. Try again in {wait}.")
        self.seconds = seconds


class NeedsPassphrase(Problem):
    """The host's passphrase is missing or wrong."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"{detail} Ask whoever runs this server for it.", "passphrase")


class BadKey(Problem):
    """A key, link or code that opens nothing."""
