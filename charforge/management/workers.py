"""Running granian. Its workers are new processes, which read the settings afresh."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection

from django.core.handlers.wsgi import WSGIHandler
from django.template import engines
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Enough for polls to pass one slow request. Four fight over the GIL, and serve a third fewer pages.
_THREADS_PER_WORKER = 2
_SECONDS_TO_FINISH = 5


def run_workers(ip: str, port: int, count: int, when_ready: Callable[[], None]) -> None:
    """Returns after Ctrl-C or SIGTERM, once the workers have stopped."""
    # glibc would give each of a worker's threads a heap of its own, which the GIL makes pointless.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    news, loaded = multiprocessing.Pipe(duplex=False)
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
            news.recv()
        when_ready()

    # Not sooner, since on Windows granian lowers the number of workers as it starts.
    server.on_startup(threading.Thread(target=announce, daemon=True).start)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # granian would take a closed terminal for a reload, and keep the port out of sight.
        server.on_startup(partial(signal.signal, signal.SIGHUP, server.signal_handler_interrupt))
    # granian's own loader would let any folder named charforge or rolls here shadow ours.
    server.serve(target_loader=partial(_load_application, loaded), wrap_loader=False)


def _load_application(loaded: Connection) -> WSGIHandler:
    _answer_only_to_the_parent()
    from charforge.wsgi import application

    # Imports every view now, so that the first visitor does not wait for it.
    get_resolver().url_patterns  # noqa: B018
    # And compiles the parts that every page shares.
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in jinja.list_templates(filter_func=lambda name: name.startswith(("base", "parts/"))):
        jinja.get_template(name)
    # What is loaded by now lives for good, and a full collection would stall a request to find so.
    gc.freeze()
    loaded.send(True)
    return application


def _answer_only_to_the_parent() -> None:
    if sys.platform != "win32":
        # A worker that gets Ctrl-C as well as the parent's SIGTERM often hangs until it is killed.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    threading.Thread(target=_stop_if_orphaned, daemon=True).start()


def _stop_if_orphaned() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
