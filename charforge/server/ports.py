"""Taking the port that the workers share."""

import errno
import socket
import sys

from django.core.management import CommandError

BACKLOG = 2048


def ip_of(host: str) -> str:
    """IPv4 is preferred, since every device has it."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise CommandError(f"--host “{host}” is not an address of this machine.") from None
    return str(min(found, key=lambda each: each[0])[4][0])


def listen(ip: str, port: int, *, reuse_port: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    both = ip == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (ip, port), family=family, backlog=BACKLOG, reuse_port=reuse_port, dualstack_ipv6=both
        )
    except OSError as error:
        raise CommandError(_refusal(ip, port, error)) from None


def shared(listener: socket.socket, count: int) -> list[socket.socket]:
    """A socket for each worker. On one socket, a burst of connections goes to one worker."""
    if sys.platform != "linux":
        # Only Linux spreads connections over sockets.
        return [listener] * count
    # Not sooner, so that `listen` never joins another server's sockets.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    ip, port, *_ = listener.getsockname()
    return [listener, *(listen(ip, port, reuse_port=True) for _ in range(count - 1))]


def _refusal(ip: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is taken. Stop what is using it, or choose another with --port."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"--host {ip} is not an address of this machine."
    return f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
