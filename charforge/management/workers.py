"""Running granian. Its workers are new processes, which read the settings afresh."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from functools import partial
from multiprocessing.synchronize import Semaphore

from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Enough for polls to pass a write that waits on the disk. More would only fight over the GIL.
_THREADS_PER_WORKER = 4
_SECONDS_TO_FINISH = 5


def run_workers(ip: str, port: int, count: int, when_ready: Callable[[], None]) -> None:
    """Returns after Ctrl-C or SIGTERM, once the workers have stopped."""
    loaded = multiprocessing.get_context("spawn").Semaphore(0)
    server = Granian(
        "charforge.wsgi:application",
        address=ip,
        port=port,
        interface=Interfaces.WSGI,
        workers=count,
        blocking_threads=_THREADS_PER_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        # Invite and personal links would be in it.
        log_access=False,
    )

    def announce() -> None:
        for _ in range(server.workers):
            loaded.acquire()
        when_ready()

    # Not sooner, since on Windows granian lowers the number of workers as it starts.
    server.on_startup(threading.Thread(target=announce, daemon=True).start)
    # granian's own loader would let any folder named charforge or rolls here shadow ours.
    server.serve(target_loader=partial(_load_application, loaded), wrap_loader=False)


def _load_application(loaded: Semaphore) -> WSGIHandler:
    # Until granian takes over, Ctrl-C would print a traceback. The parent stops us instead.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from charforge.wsgi import application

    # Imports every view now, so that the first visitor does not wait for it.
    get_resolver().url_patterns  # noqa: B018
    loaded.release()
    return application
