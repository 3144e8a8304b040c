"""A page's WebSocket, without a browser."""

import select
import socket

from wsproto import ConnectionType, WSConnection, events

from tests.live import PATIENCE_SECONDS


class Line:
    """`hear` gives the next edition, or None if the line was refused or has ended."""

    def __init__(self, browser, path, **headers):
        port = browser.server.port
        headers["cookie"] = "; ".join(f"{x}={each.value}" for x, each in browser.cookies.items())
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self._protocol = WSConnection(ConnectionType.CLIENT)
        extra = [(name.encode(), value.encode()) for name, value in headers.items()]
        opening = events.Request(f"127.0.0.1:{port}", path, extra_headers=extra)
        self._socket.sendall(self._protocol.send(opening))
        self._heard = []

    def hear(self):
        while not self._heard:
            self._protocol.receive_data(self._socket.recv(4096) or None)
            for event in self._protocol.events():
                if isinstance(event, events.TextMessage):
                    self._heard.append(event.data)
                elif isinstance(event, events.CloseConnection | events.RejectConnection):
                    self._heard.append(None)
        return self._heard.pop(0)

    def has_traffic(self):
        """Even a byte."""
        return bool(self._heard or select.select([self._socket], [], [], 0)[0])

    def close(self):
        self._socket.close()
