"""HTTP requests, with all waiting on the event loop: a thread is taken only to run Django."""

from contextlib import closing
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from charforge.server.answers import Answer, call, failure
from charforge.server.asgi_types import Receive, Scope, Send
from charforge.server.bodies import BODY_IN_MEMORY, CutShort, linger, read_body
from charforge.server.environ import environ_of
from charforge.server.lanes import Lane
from charforge.server.spools import NoRoom, Spool
from rolls.i18n import _


class Front:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        # Apart, so that writers who wait for a lock hold up no reader.
        self.reads = Lane("reads", 8)
        self.writes = Lane("writes", 8)
        # One at a time, since each takes much memory.
        self.uploads = Lane("uploads", 1)

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
            answer, all_read = await self._with_body(scope, receive, environ)
        else:
            answer, all_read = await self._run(environ), True
        if all_read:
            await answer.send(send)
            return
        answer.headers.append((b"connection", b"close"))
        await answer.send(send, more_body=True)
        if answer.status != 408:
            await linger(receive)
        await send({"type": "http.response.body"})

    async def answer(self, scope: Scope, extra_environ: WSGIEnvironment | None = None) -> Answer:
        """The status and headers of a GET for any scope, a WebSocket's too. It has no body."""
        bodiless = {"REQUEST_METHOD": "GET", "CONTENT_LENGTH": "0"}
        answer = await self._run(environ_of(scope) | bodiless | (extra_environ or {}))
        if isinstance(answer.body, Spool):
            answer.body.close()
        return Answer(answer.status, answer.headers, b"")

    async def _with_body(
        self, scope: Scope, receive: Receive, environ: WSGIEnvironment
    ) -> tuple[Answer, bool]:
        """The answer, and whether the whole body was read."""
        with closing(Spool(BODY_IN_MEMORY)) as body:
            try:
                all_read = await read_body(scope, receive, environ, body)
            except CutShort:
                detail = _("The body did not arrive whole.")
                return failure(environ, 408, "timeout", detail), False
            except NoRoom:
                return _no_room(environ), False
            is_upload = all_read and body.size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return await self._run(environ, self.uploads if is_upload else None), all_read

    async def _run(self, environ: WSGIEnvironment, lane: Lane | None = None) -> Answer:
        lane = lane or (self.reads if environ["REQUEST_METHOD"] in ("GET", "HEAD") else self.writes)
        try:
            return await lane.run(call, self._application, environ)
        except NoRoom:
            return _no_room(environ)


def _no_room(environ: WSGIEnvironment) -> Answer:
    detail = _("The server has no room for anything this large just now. Try again in a minute.")
    return failure(environ, 503, "unavailable", detail)
