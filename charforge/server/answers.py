"""Taking a whole answer from the WSGI application, and sending it without a thread."""

import asyncio
import json
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from charforge.core.db.outages import RETRY_AFTER_SECONDS
from charforge.core.headers import DEFAULT_HEADERS
from charforge.server.asgi_types import Headers, Send
from charforge.server.spools import Spool

_IN_MEMORY = 256 * 1024
_PIECE = 64 * 1024


@dataclass(slots=True)
class Answer:
    """Header names are in lower case."""

    status: int
    headers: Headers
    body: bytes | Spool

    async def send(self, send: Send, *, more_body: bool = False) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        last = self.body
        if isinstance(last, Spool):
            with closing(last):
                last.file.seek(0)
                while piece := last.file.read(_PIECE):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                    # `send` waits only for a slow reader, and a fast one must not keep the loop.
                    await asyncio.sleep(0)
            last = b""
        await send({"type": "http.response.body", "body": last, "more_body": more_body})


def call(application: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    """A stream is read to its end and closed here, in the thread whose connection it uses."""
    answer = Answer(500, [], b"")

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        answer.status = int(status[:3])
        # Django starts a cookie with a space.
        answer.headers = [
            (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
        ]

    pieces = application(environ, start_response)
    try:
        if environ["REQUEST_METHOD"] != "HEAD":
            answer.body = body = _gathered(pieces)
            # uvicorn would send chunks otherwise, even to HTTP/1.0.
            if answer.status not in (204, 304) and b"content-length" not in dict(answer.headers):
                size = body.size if isinstance(body, Spool) else len(body)
                answer.headers.append((b"content-length", b"%d" % size))
    finally:
        if hasattr(pieces, "close"):
            pieces.close()
    return answer


def _gathered(pieces: Iterable[bytes]) -> bytes | Spool:
    rest, first, size = iter(pieces), [], 0
    for piece in rest:
        first.append(piece)
        size += len(piece)
        if size > _IN_MEMORY:
            break
    else:
        return b"".join(first)
    spool = Spool(_IN_MEMORY)
    try:
        for piece in chain(first, rest):
            spool.write(piece)
    except BaseException:
        spool.close()
        raise
    return spool


def failure(environ: WSGIEnvironment, status: int, code: str, detail: str) -> Answer:
    """Text for a browser, and the API's JSON for anything else."""
    if "text/html" in environ.get("HTTP_ACCEPT", ""):
        kind, body = "text/plain; charset=utf-8", detail.encode()
    else:
        error = {"code": code, "detail": detail, "field": None}
        kind, body = "application/json", json.dumps(error).encode()
    headers = {"Content-Type": kind, "Content-Length": len(body), **DEFAULT_HEADERS}
    if status == 503:
        headers["Retry-After"] = RETRY_AFTER_SECONDS
    encoded = [(name.lower().encode(), str(value).encode()) for name, value in headers.items()]
    return Answer(status, encoded, body)
