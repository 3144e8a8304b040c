"""Absolute links, on the address that other people can reach."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

DEFAULT_PORT = 8000

_LOOPBACK = ("localhost", "::1", "0.0.0.0")


def is_local_only(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return host in _LOOPBACK or host.startswith("127.") or host.endswith(".localhost")


def base_url(request: HttpRequest) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    seen = f"{request.scheme}://{request.get_host()}"
    return str(settings.LAN_URL) if settings.LAN_URL and is_local_only(seen) else seen


def link(request: HttpRequest, page: str, *args: str) -> str:
    return base_url(request) + reverse(page, args=args)


def printed_link(page: str, *args: str) -> str:
    """For a command, which has no request to take the address from."""
    return str(settings.PUBLIC_URL or url_on("localhost", DEFAULT_PORT)) + reverse(page, args=args)


def url_on(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
