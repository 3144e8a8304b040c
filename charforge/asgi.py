"""What `serve` runs: an asynchronous front, with the WSGI application behind it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from charforge import wsgi
from charforge.server.asgi_types import Receive, Scope, Send
from charforge.server.front import Front

front = Front(wsgi.application)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await front.serve(scope, receive, send)
    elif scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await _lifespan(receive, send)


@asynccontextmanager
async def _worker_running() -> AsyncIterator[None]:
    """Entered in each worker before its first request, and left after its last."""
    yield


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    async with _worker_running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
