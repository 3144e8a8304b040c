"""The threads that post to Discord while the server runs. No request ever waits for them."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connections

from charforge.discord.outbox import due_webhooks, take_turn

INTERVAL_SECONDS = 1
# A slow webhook takes up one of these, and only until its request times out.
MOST_AT_ONCE = 8

logger = logging.getLogger(__name__)


@contextmanager
def sending() -> Iterator[None]:
    """On the way out it waits for requests under way, so that a restart repeats none."""
    stopped = threading.Event()
    watcher = threading.Thread(target=_watch, args=[stopped], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopped.set()
        watcher.join()


def _watch(stopped: threading.Event) -> None:
    pool = ThreadPoolExecutor(MOST_AT_ONCE, "discord")
    running: dict[int, Future[None]] = {}
    while not stopped.wait(INTERVAL_SECONDS):
        running = {webhook_id: turn for webhook_id, turn in running.items() if not turn.done()}
        with _surviving_faults():
            for webhook_id in due_webhooks():
                if webhook_id not in running:
                    running[webhook_id] = pool.submit(_deliver_safely, webhook_id)
    pool.shutdown(cancel_futures=True)
    connections.close_all()


def _deliver_safely(webhook_id: int) -> None:
    with _surviving_faults():
        take_turn(webhook_id)
    connections.close_all()


@contextmanager
def _surviving_faults() -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.exception("Posting to Discord failed. It will be tried again.")
        # The database may have dropped this thread's connection.
        connections.close_all()
