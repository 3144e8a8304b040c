"""Running granian, with workers that share what this process has loaded."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from multiprocessing.connection import Connection
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import connections
from django.template import engines
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import WorkerProcess

from charforge.server.throttle import OneAtATime

# Enough for polls to pass one slow request.
_THREADS_PER_WORKER = 2
_SECONDS_TO_FINISH = 5
_BUSIEST = ("base", "parts/", "character/s", "campaign/table")


def run_workers(
    ip: str, port: int, count: int, lan_url: str, when_ready: Callable[[], None]
) -> None:
    """Returns after Ctrl-C or SIGTERM, once the workers have stopped.

    Until `when_ready`, the caller must leave the database alone: a fork must inherit no connection.
    """
    if sys.platform == "linux":
        # Forks share one copy of Django and the app. Elsewhere forking is unsafe, or missing.
        _load_application(lan_url)
        connections.close_all()
        # Private: granian has no option for it. Were it gone, workers would only use more memory.
        WorkerProcess._spawn_method = "fork"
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
        # A worker that replaces a dead one starts afresh.
        WorkerProcess._spawn_method = "spawn"
        when_ready()

    # Not sooner, since on Windows granian lowers the number of workers as it starts.
    server.on_startup(threading.Thread(target=announce, daemon=True).start)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # granian would take a closed terminal for a reload, and keep the port out of sight.
        server.on_startup(partial(signal.signal, signal.SIGHUP, _stop_as_on_sigterm))
    # granian's own loader would let any folder named charforge or rolls here shadow ours.
    server.serve(target_loader=partial(_start_worker, lan_url, loaded), wrap_loader=False)


def _stop_as_on_sigterm(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _start_worker(lan_url: str, loaded: Connection) -> WSGIApplication:
    _answer_only_to_the_parent()
    application = _load_application(lan_url)
    loaded.send(True)
    return OneAtATime(application)


@cache
def _load_application(lan_url: str) -> WSGIApplication:
    from charforge.wsgi import application

    if lan_url:
        settings.LAN_URL, settings.ALLOWED_HOSTS = lan_url, ["*"]
    # Loads every view and the busiest templates now, so that no visitor waits for them.
    reverse("home")
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in jinja.list_templates(filter_func=lambda name: name.startswith(_BUSIEST)):
        jinja.get_template(name)
    # What is loaded by now lives for good. A collection would stall a request to find so, and
    # copy the shared memory as it marked it.
    gc.collect()
    gc.freeze()
    return application


def _answer_only_to_the_parent() -> None:
    if sys.platform != "win32":
        # A worker that gets the terminal's signal as well as the parent's SIGTERM often hangs.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    threading.Thread(target=_stop_if_orphaned, daemon=True).start()


def _stop_if_orphaned() -> None:
    if parent := multiprocessing.parent_process():
        # Not `join` alone, which waits for a pipe that every later fork holds open too.
        born_to = os.getppid()
        while parent.is_alive() and os.getppid() == born_to:
            parent.join(timeout=0.2)
        os.kill(os.getpid(), signal.SIGTERM)
        # Nobody is left to kill it if a request never ends.
        time.sleep(_SECONDS_TO_FINISH)
        os._exit(1)
