"""Passes requests to the server, and adds `note_faults.js` to each page that comes back.

WebKit's driver neither reports script errors nor runs a script ahead of a page's own.
"""

import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SCRIPT = Path(__file__).with_name("note_faults.js")
SCRIPT_PATH = f"/{SCRIPT.name}"
# These describe one connection, not the message.
NOT_PASSED_ON = {"accept-encoding", "connection", "content-length", "transfer-encoding"}


def passed_on(headers):
    return [(name, value) for name, value in headers if name.lower() not in NOT_PASSED_ON]


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == SCRIPT_PATH:
            self.answer(200, [("Content-Type", "text/javascript")], SCRIPT.read_bytes())
        else:
            self.relay()

    def do_POST(self):
        self.relay(self.rfile.read(int(self.headers["Content-Length"])))

    def relay(self, sent=None):
        with closing(HTTPConnection("127.0.0.1", self.server.relays_to)) as server:
            server.request(self.command, self.path, sent, dict(passed_on(self.headers.items())))
            response = server.getresponse()
            body = response.read()
        if response.headers.get_content_type() == "text/html":
            body = body.replace(b"<head>", f'<head><script src="{SCRIPT_PATH}"></script>'.encode())
        self.answer(response.status, passed_on(response.getheaders()), body)

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, value)
        # A page drops its poll when it is left.
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body)


@contextmanager
def relay_to(port):
    """Yields the relay's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        relay.relays_to = port
        threading.Thread(target=relay.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}"
        finally:
            relay.shutdown()
