"""Clearing out what has expired, for as long as the server runs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connections

from charforge.campaigns import lifecycle, once

INTERVAL_SECONDS = 3600

logger = logging.getLogger(__name__)


@contextmanager
def housekeeping() -> Iterator[None]:
    _sweep()
    stopped = threading.Event()
    threading.Thread(target=_sweep_until, args=[stopped], daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _sweep_until(stopped: threading.Event) -> None:
    while not stopped.wait(INTERVAL_SECONDS):
        _sweep()


def _sweep() -> None:
    try:
        lifecycle.purge_deleted()
        once.forget_old_receipts()
    except DatabaseError:
        logger.exception("Housekeeping failed. It runs again in an hour.")
    finally:
        # Workers must inherit no connection, and this one would sit idle for an hour.
        connections.close_all()
