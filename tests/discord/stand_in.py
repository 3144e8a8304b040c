"""A Discord of our own, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

ID = "123456789012345678"
TOKEN = "Not-A_Real" + "x" * 58
URL = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.forget()
        self.arrivals = Queue()
        # Called with the path while the sender waits for its answer.
        self.meanwhile = lambda path: None

    def forget(self):
        self.requests, self.posts, self._script = [], [], []
        # The last request's User-Agent, and a word that automatic moderation refuses.
        self.agent = self.blocked = None

    def will_answer(self, status, body="", headers=None):
        """For one request. No status hangs up without a word."""
        self._script.append((status, body, headers or {}))

    def answer(self, path, sent):
        self.requests.append((path, sent))
        self.arrivals.put(sent["content"])
        self.meanwhile(path)
        if self._script:
            return self._script.pop(0)
        if self.blocked and self.blocked in sent["content"]:
            return 400, '{"code": 200000}', {}
        self.posts.append(sent["content"])
        return 200, "{}", {}

    @property
    def lines(self):
        return "\n".join(self.posts).splitlines()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.agent = self.headers["User-Agent"]
        status, body, headers = self.server.answer(self.path, sent)
        if status:
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def standing_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.002], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
