"""A worker's threads are there so that polls can pass a slow request. Two quick requests at once
would only pass the GIL back and forth, at every row that either reads.
"""

from collections.abc import Iterable
from threading import Lock
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

QUICK_SECONDS = 0.02


class TakingTurns:
    """Runs one request at a time, until that one proves slow."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._turn = Lock()
        self._slow_from = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._turn.acquire(timeout=max(self._slow_from - monotonic(), 0)):
            return self._application(environ, start_response)
        try:
            self._slow_from = monotonic() + QUICK_SECONDS
            return self._application(environ, start_response)
        finally:
            self._turn.release()
