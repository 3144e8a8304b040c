"""Refusals whose messages are written for the player who will read them."""


class DomainError(Exception):
    """An action that did not happen, and why. `field` names the input at fault."""

    def __init__(self, detail: str, field: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.field = field


class BadInput(DomainError):
    """The request makes no sense as written."""


class Refused(DomainError):
    """The request is well formed, but the rules or the state of play forbid it."""
