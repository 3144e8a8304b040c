"""Reading a request's body without a thread, within its route's limit and a deadline."""

import asyncio
from contextlib import suppress
from io import RawIOBase
from typing import Any, NoReturn, get_type_hints
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.urls import Resolver404, resolve

from charforge.core.errors import BodyTooLarge
from charforge.server.asgi_types import Receive, Scope
from charforge.server.connections import PATIENCE_SECONDS
from charforge.server.spools import Spool

BODY_IN_MEMORY = 32 * 1024
LEAST_BYTES_A_SECOND = 1000
_LINGER_SECONDS = 10


class CutShort(Exception):
    """The body stalled, or its sender left."""


class Refusal(RawIOBase):
    """Stands for a body that is too large, so that its route refuses it in its own words."""

    def __init__(self, most_file_bytes: int) -> None:
        self._most_file_bytes = most_file_bytes

    def readinto(self, buffer: Any) -> NoReturn:
        raise BodyTooLarge(self._most_file_bytes)


async def read_body(scope: Scope, receive: Receive, environ: WSGIEnvironment, into: Spool) -> bool:
    """Puts the body in `environ`. False if it is too large, and some or all is left unread."""
    stated = int(environ.get("CONTENT_LENGTH", 0))
    chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    most_file_bytes = _most_file_bytes(scope) if chunked or stated > most else 0
    most += most_file_bytes
    if stated <= most:
        await _receive(receive, into, most)
        if into.size < stated:
            raise CutShort
    size = max(stated, into.size)
    into.file.seek(0)
    environ["CONTENT_LENGTH"] = str(size)
    environ["wsgi.input"] = into.file if size <= most else Refusal(most_file_bytes)
    return size <= most


async def _receive(receive: Receive, into: Spool, most: int) -> None:
    """Each byte earns time, but no more than PATIENCE_SECONDS can be saved up."""
    now = asyncio.get_running_loop().time
    deadline = now() + PATIENCE_SECONDS
    while into.size <= most:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise CutShort from None
        if message["type"] == "http.disconnect":
            raise CutShort
        into.write(message["body"])
        if not message["more_body"]:
            return
        earned = len(message.pop("body")) / LEAST_BYTES_A_SECOND
        deadline = min(deadline + earned, now() + PATIENCE_SECONDS)


async def linger(receive: Receive) -> None:
    """Drops what still arrives. Closing on it would reset the connection, and lose the answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass


def _most_file_bytes(scope: Scope) -> int:
    """The largest `most_bytes` among the inputs that the route takes, or 0."""
    try:
        view: Any = resolve(scope["path"]).func
    except Resolver404:
        return 0
    method, inputs = scope["method"].lower(), []
    if handler := getattr(view, "actions", {}).get(method):
        inputs = [get_type_hints(getattr(view.cls, handler)).get("params")]
    elif method == "post" and hasattr(view, "view_class"):
        inputs = [each.params for each in getattr(view.view_class, "actions", {}).values()]
    return max((getattr(each, "most_bytes", 0) for each in inputs), default=0)
