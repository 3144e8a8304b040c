"""Clients that hold a connection to the test's own server, and make no progress."""

import socket
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

from tests.faults.remote import Answer
from tests.live import PATIENCE_SECONDS

CROWD = 200
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
IMPORT = "/api/v1/campaigns/import/"


def head(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def json_head(path, length, *headers):
    sizing = f"Content-Length: {length}" if length else "Transfer-Encoding: chunked"
    return head("POST", path, "Content-Type: application/json", sizing, *headers)


def connect(server, first=b"", *, window=None):
    client = socket.socket()
    if window:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
        # As on a real network. Loopback's segments are so large that the kernel takes megabytes.
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    client.settimeout(PATIENCE_SECONDS)
    client.connect(("127.0.0.1", server.port))
    client.sendall(first)
    return client


def answer_on(client):
    with HTTPResponse(client) as response:
        response.begin()
        return Answer(response.status, response.read().decode(), response.headers)


@contextmanager
def _crowd(server, firsts, count, **options):
    with ExitStack() as clients:
        yield [
            clients.enter_context(connect(server, firsts[number % len(firsts)], **options))
            for number in range(count)
        ]


def stalled_uploads(server, count=CROWD):
    starts = [
        json_head("/api/v1/campaigns/", 100) + b"{",
        json_head(IMPORT, 150_000_000) + b" " * 100_000,
        json_head(IMPORT, None) + b"1\r\n{\r\n",
    ]
    return _crowd(server, starts, count)


def slow_readers(server, count=CROWD):
    return _crowd(server, [head("GET", LARGE_FILE)], count, window=4096)


def idle_connections(server, count=CROWD):
    """Before a request, in the middle of its headers, and after one."""
    return _crowd(server, [b"", b"GET / HTTP/1.1\r\nHo", head("GET", "/healthz")], count)


STALLS = [stalled_uploads, slow_readers, idle_connections]
