"""The limits on a connection that uvicorn lacks, and that an ASGI application cannot set."""

import asyncio
import re
import sys
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

PATIENCE_SECONDS = 30
_MOST_HEADER_BYTES = 64 * 1024
_MOST_PIPELINED = 16
# httptools drops the body of a request that offers an upgrade, as Java's client does for HTTP/2.
_DECLINED_UPGRADE = re.compile(rb"^upgrade:(?! *websocket).*\n", re.IGNORECASE | re.MULTILINE)

if sys.platform == "win32":

    def raise_open_file_limit() -> int:
        """What `select` can watch there."""
        return 512

else:
    import resource

    def raise_open_file_limit() -> int:
        """Returns the new limit."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit infinite, and may refuse more than 10,240.
        for wanted in (65_536, 10_240):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                return max(soft, allowed)
        return soft


@cache
def _most_connections() -> int:
    """The other files are for the database, its locks, templates and spools."""
    return raise_open_file_limit() * 3 // 4


def _end_of_headers(data: bytes) -> int:
    found = data.find(b"\r\n\r\n")
    return len(data) if found < 0 else found + 2


class Connection(HttpToolsProtocol):
    """Ends when its client takes too long to send a request's headers, or to read an answer."""

    # Those that wait for a request, the longest wait first.
    _idle: ClassVar[dict["Connection", asyncio.TimerHandle]] = {}
    _unread: asyncio.TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._unanswered: list[RequestResponseCycle] = []
        self._begin_idling()
        if len(self.connections) > _most_connections():
            next(iter(self._idle))._drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_idling()
        if self._unread:
            self._unread.cancel()
        # uvicorn tells only the latest, and the others would write to a closed socket.
        for each in self._unanswered:
            each.disconnected = True
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self in self._idle and (
            offer := _DECLINED_UPGRADE.search(data, 0, _end_of_headers(data))
        ):
            data = data[: offer.start()] + data[offer.end() :]
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > _MOST_HEADER_BYTES:
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        if len(self._unanswered) >= _MOST_PIPELINED:
            raise ValueError("Too many requests were sent ahead of their answers.")
        self._header_bytes = 0
        super().on_headers_complete()
        # A WebSocket has none.
        if self.cycle:
            self._unanswered.append(self.cycle)
        self._end_idling()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        del self._unanswered[0]
        if not self._unanswered or self.transport.is_closing():
            self._begin_idling()
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._unread = self.loop.call_later(PATIENCE_SECONDS, self._drop)
        super().pause_writing()

    def resume_writing(self) -> None:
        if self._unread:
            self._unread.cancel()
        super().resume_writing()

    def _begin_idling(self) -> None:
        self._end_idling()
        self._idle[self] = self.loop.call_later(PATIENCE_SECONDS, self._drop)

    def _end_idling(self) -> None:
        if timer := self._idle.pop(self, None):
            timer.cancel()

    def _drop(self) -> None:
        self._end_idling()
        # `close` would wait until the client had read everything.
        self.transport.abort()
