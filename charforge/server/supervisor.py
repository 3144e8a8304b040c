"""Starting the workers, replacing any that dies, and stopping them."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.management import CommandError
from django.db import connections

from charforge.server.connections import raise_open_file_limit
from charforge.server.ports import shared
from charforge.server.worker import SECONDS_TO_FINISH, load, work

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self, start_method: str, listener: socket.socket, lan_url: str) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self.listener, self.lan_url = listener, lan_url
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=[listener, lan_url, theirs, os.getpid()])
        with theirs:
            self.process.start()

    def wait_until_serving(self) -> None:
        try:
            self.pipe.recv()
        except (EOFError, OSError):
            raise CommandError("A worker could not start.") from None


def run_workers(
    listener: socket.socket, count: int, lan_url: str, when_ready: Callable[[], None]
) -> None:
    """Returns after Ctrl-C, SIGTERM or a closed terminal, once the workers have stopped.

    Until `when_ready`, the caller must leave the database alone: a fork must inherit no connection.
    """
    raise_open_file_limit()
    # Forks share one copy of Django and the app. Elsewhere forking is unsafe, or missing.
    start_method = "fork" if sys.platform == "linux" else "spawn"
    if start_method == "fork":
        load(lan_url)
        connections.close_all()
    if sys.platform == "win32":
        # Processes that wait on one socket can block each other there.
        count = 1
    signals = _caught_signals()
    workers: list[Worker] = []
    try:
        workers.extend(Worker(start_method, each, lan_url) for each in shared(listener, count))
        for worker in workers:
            worker.wait_until_serving()
        when_ready()
        while not signals:
            _replace_dead(workers)
            time.sleep(0.2)
    finally:
        _stop(workers)


def _caught_signals() -> list[int]:
    """A list that grows when a signal to stop arrives."""
    caught: list[int] = []
    stopping = [signal.SIGINT, signal.SIGTERM]
    # Under nohup it is ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stopping.append(signal.SIGHUP)
    for each in stopping:
        signal.signal(each, lambda number, _: caught.append(number))
    return caught


def _replace_dead(workers: list[Worker]) -> None:
    for place, worker in enumerate(workers):
        if (code := worker.process.exitcode) is not None:
            logger.error("A worker ended with code %s. Another takes its place.", code)
            # Not forked, since this process has threads and database connections by now.
            workers[place] = Worker("spawn", worker.listener, worker.lan_url)


def _stop(workers: list[Worker]) -> None:
    for worker in workers:
        worker.listener.close()
        with suppress(OSError):
            worker.pipe.send(None)
    deadline = time.monotonic() + SECONDS_TO_FINISH
    for worker in workers:
        worker.process.join(max(deadline - time.monotonic(), 0))
        worker.process.kill()
        worker.process.join()
