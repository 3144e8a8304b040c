"""Making sure that a port is ours alone."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError


def ip_of(host: str) -> str:
    """granian takes no host names. IPv4 is preferred, since every device has it."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise CommandError(f"--host “{host}” is not an address of this machine.") from None
    return str(min(found, key=lambda each: each[0])[4][0])


@contextmanager
def reserved(ip: str, port: int) -> Iterator[None]:
    """granian binds with SO_REUSEPORT, so by itself it would share a port with another server."""
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    try:
        socket.create_server((ip, port), family=family).close()
    except OSError as error:
        raise CommandError(_refusal(ip, port, error)) from None
    with socket.socket(family) as placeholder:
        if sys.platform == "linux":
            _hold(placeholder, ip, port)
        yield


def _hold(placeholder: socket.socket, ip: str, port: int) -> None:
    """Until the workers listen, fail another server's probe, while letting granian bind."""
    placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    placeholder.bind((ip, port))
    placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)


def _refusal(ip: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is taken. Stop what is using it, or choose another with --port."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"--host {ip} is not an address of this machine."
    return f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
