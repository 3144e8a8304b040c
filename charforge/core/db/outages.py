"""Telling a database that is full, busy or away from a bug of ours."""

import logging
import sqlite3

from django.db import InterfaceError, OperationalError

from rolls.i18n import _, gettext_noop

RETRY_AFTER_SECONDS = 5

_FULL = gettext_noop(
    "The server's disk is full, so nothing can be saved. Tell whoever runs it, then try again."
)
_DISK = gettext_noop(
    "The server cannot write to its disk, which may be full. Tell whoever runs it."
)
_BUSY = gettext_noop("The server's database is too busy just now. Try again in a moment.")
_AWAY = gettext_noop("The server cannot reach its database just now. Try again in a moment.")

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _DISK,
    sqlite3.SQLITE_READONLY: _DISK,
    sqlite3.SQLITE_CANTOPEN: _AWAY,
    sqlite3.SQLITE_BUSY: _BUSY,
}
# By the start of PostgreSQL's SQLSTATE. A connection that fails or drops has none.
_BY_SQLSTATE = {"53100": _FULL, "53": _BUSY, "40": _BUSY, "55P03": _BUSY, "58": _DISK}
_CONNECTION_STATES = ("08", "57")

logger = logging.getLogger(__name__)


def report_outage(error: BaseException) -> str | None:
    """If the error is an outage, log it in one line, and return what a player should read."""
    # The first failure tells most: after it, the rollback often fails too.
    if error.__context__ and (earlier := report_outage(error.__context__)):
        return earlier
    if isinstance(error, OperationalError | InterfaceError) and (detail := _detail(error)):
        logger.error("The database cannot be used: %s", first_line(error))
        return _(detail)
    return None


def first_line(error: BaseException) -> str:
    """PostgreSQL's later lines are hints, and may quote a row."""
    return str(error).strip().partition("\n")[0].rstrip(".")


def _detail(error: Exception) -> str | None:
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return _BY_SQLITE_CODE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(cause, "sqlstate", None)
    if state is None or state.startswith(_CONNECTION_STATES):
        return _AWAY
    return next((text for start, text in _BY_SQLSTATE.items() if state.startswith(start)), None)
