"""The front by itself, with small WSGI applications behind it."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from charforge import asgi
from charforge.server import lanes, spools
from charforge.server.environ import environ_of
from charforge.server.front import Front
from charforge.server.spools import NoRoom, Spool
from tests.live import PATIENCE_SECONDS


def run(coroutine):
    """In a thread, since Playwright may have left a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, PATIENCE_SECONDS)).result()


def scope(method="GET", path="/", headers=()):
    return {
        "type": "http",
        "http_version": "1.1",
        "method": method,
        "path": path,
        "raw_path": path.encode(),
        "query_string": b"",
        "headers": [(name.encode(), value.encode()) for name, value in headers],
        "server": ("localhost", 80),
        "client": ("192.0.2.7", 4000),
    }


async def exchange(front, request, *pieces):
    sent, coming = [], list(pieces)

    async def receive():
        if not coming:
            return {"type": "http.disconnect"}
        return {"type": "http.request", "body": coming.pop(0), "more_body": bool(coming)}

    async def send(message):
        sent.append(message)

    await front.serve(request, receive, send)
    start, *rest = sent
    return start["status"], dict(start["headers"]), b"".join(each.get("body", b"") for each in rest)


def echo(environ, start_response):
    start_response("200 OK", [])
    return iter(lambda: environ["wsgi.input"].read(1000), b"")


def test_headers_and_paths_reach_django_as_from_a_wsgi_server():
    headers = [("cookie", "a=1"), ("cookie", "b=2"), ("x_forwarded_for", "198.51.100.1")]
    headers += [("x-forwarded-for", "192.0.2.1"), ("x-forwarded-for", "192.0.2.2")]
    environ = environ_of(scope(path="/%C5%BC%FF%2525", headers=headers))
    assert environ["HTTP_COOKIE"] == "a=1; b=2"
    assert environ["HTTP_X_FORWARDED_FOR"] == "192.0.2.1,192.0.2.2"
    assert environ["PATH_INFO"].encode("latin-1") == "/ż".encode() + b"\xff%25"


def test_a_websocket_can_be_answered_as_a_get():
    opening = scope() | {"type": "websocket"}
    del opening["method"]
    answer = run(asgi.front.answer(opening, {"PATH_INFO": "/healthz"}))
    assert (answer.status, dict(answer.headers)[b"content-type"]) == (200, b"text/plain")


@pytest.mark.parametrize("size", [0, 10, 1_024_000])
def test_a_body_in_chunks_and_a_streamed_answer_pass_whole(size):
    body = (bytes(range(256)) * 4000)[:size]
    request = scope("POST", headers=[("transfer-encoding", "chunked")])
    status, headers, answer = run(exchange(Front(echo), request, body[:5], body[5:]))
    assert (status, int(headers[b"content-length"]), answer) == (200, size, body)


def test_a_body_that_is_cut_short_never_reaches_django():
    request = scope("POST", headers=[("content-length", "9")])
    status, _, body = run(exchange(Front(echo), request))
    assert (status, json.loads(body)["code"]) == (408, "timeout")


def test_a_body_with_no_room_is_put_off_and_gives_back_what_it_took(monkeypatch):
    monkeypatch.setattr(spools, "MOST_BYTES", 500_000)
    front, request = Front(echo), scope("POST", headers=[("transfer-encoding", "chunked")])
    status, headers, body = run(exchange(front, request, *[b"x" * 100_000] * 3))
    assert (status, b"retry-after" in headers) == (503, True)
    assert json.loads(body)["code"] == "unavailable"
    assert run(exchange(front, request, *[b"x" * 100_000] * 2))[0] == 200


def test_large_spools_leave_room_for_smaller_ones(monkeypatch):
    monkeypatch.setattr(spools, "MOST_BYTES", 1000)
    with closing(Spool(10)) as large, closing(Spool(10)) as small:
        large.write(b"x" * 500)
        with closing(Spool(10)) as second, pytest.raises(NoRoom):
            second.write(b"x" * 300)
        small.write(b"x" * 200)
        assert small.size == 200


def test_a_spool_leaves_the_last_of_the_disk(monkeypatch):
    monkeypatch.setattr(spools.shutil, "disk_usage", lambda _: SimpleNamespace(free=150))
    with closing(Spool(10)) as spool:
        spool.write(b"x" * 100)
        with pytest.raises(NoRoom):
            spool.write(b"x" * 100)


def test_quick_calls_share_one_thread(monkeypatch):
    monkeypatch.setattr(lanes, "QUICK_SECONDS", PATIENCE_SECONDS)
    lane = lanes.Lane("test", 4)

    async def calls():
        return await asyncio.gather(*(lane.run(threading.get_ident) for _ in range(50)))

    assert len(set(run(calls()))) == 1


def test_a_call_passes_slow_ones_and_an_error_reaches_its_caller():
    lane, released = lanes.Lane("test", 4), threading.Event()

    async def calls():
        slow = [lane.run(released.wait, PATIENCE_SECONDS) for _ in range(3)]
        rest = [lane.run(int, "x"), lane.run(released.set)]
        return await asyncio.gather(*slow, *rest, return_exceptions=True)

    *slow, error, _ = run(calls())
    assert (slow, type(error)) == ([True] * 3, ValueError)


def test_a_read_passes_any_number_of_waiting_writers():
    released = threading.Event()

    def application(environ, start_response):
        if environ["REQUEST_METHOD"] == "GET":
            released.set()
        start_response("200 OK" if released.wait(PATIENCE_SECONDS) else "503 Busy", [])
        return []

    async def requests():
        front, methods = Front(application), ["POST"] * 30 + ["GET"]
        return await asyncio.gather(*(exchange(front, scope(each)) for each in methods))

    assert {status for status, *_ in run(requests())} == {200}
