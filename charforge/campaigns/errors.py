"""Refusals that depend on who is asking, and the HTTP status of every refusal."""

from rolls.errors import BadInput, Problem, Refused


class Forbidden(Problem):
    """The seat's role does not allow it."""


class AwaitingApproval(Forbidden):
    """The seat exists, but a GM has yet to let it in."""


class NotFound(Problem):
    """It does not exist, or is not this seat's to see: a stranger cannot tell which."""


_STATUSES = {BadInput: 400, Forbidden: 403, NotFound: 404, Refused: 409}


def status_of(problem: Problem) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(problem, kind))
