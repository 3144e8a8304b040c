"""Runs a worker's requests one at a time, unless one is slow.

The threads are there so that a poll can pass a slow request. Two quick requests at once would only
pass the GIL back and forth.
"""

from collections.abc import Iterable
from threading import Lock
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

QUICK_SECONDS = 0.02


class OneAtATime:
    """Runs one request at a time, until that one proves slow."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._lock = Lock()
        self._slow_from = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._lock.acquire(timeout=max(self._slow_from - monotonic(), 0)):
            return self._application(environ, start_response)
        try:
            self._slow_from = monotonic() + QUICK_SECONDS
            return self._application(environ, start_response)
        finally:
            self._lock.release()
