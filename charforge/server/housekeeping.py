"""Daily backups, and clearing out what has expired, for as long as the server runs."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connections

from charforge.backups.creation import keep_daily_backups
from charforge.campaigns import idempotency
from charforge.campaigns.services import lifecycle
from charforge.ratelimit.counters import delete_old_counters

INTERVAL_SECONDS = 3600

logger = logging.getLogger(__name__)


@contextmanager
def housekeeping() -> Iterator[None]:
    """Sweeps now and every hour. The next sweep finishes one that the exit cuts short."""
    stopped = threading.Event()
    threading.Thread(target=_sweep_until, args=[stopped], daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def back_up_first() -> None:
    """Before serving. The other chores can take long, and run beside the server."""
    _do(keep_daily_backups)


def _sweep_until(stopped: threading.Event) -> None:
    while not stopped.is_set():
        sweep()
        stopped.wait(INTERVAL_SECONDS)


def sweep() -> None:
    _do(
        keep_daily_backups,
        lifecycle.purge_deleted,
        idempotency.delete_old_records,
        delete_old_counters,
    )


def _do(*chores: Callable[[], None]) -> None:
    for chore in chores:
        try:
            chore()
        except (DatabaseError, sqlite3.Error, OSError):
            logger.exception("Housekeeping failed. It runs again in an hour.")
    # It would sit idle for an hour.
    connections.close_all()
