"""Absolute links, on the address that other people can reach, and those people's addresses."""

from ipaddress import IPv4Address, IPv6Address, ip_address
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


def client_address(request: HttpRequest) -> str:
    """Who sent the request. X-Forwarded-For is believed only as far as trusted proxies wrote it."""
    peer = str(request.META.get("REMOTE_ADDR", ""))
    client = _ip(peer)
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    while client and hops and any(client in proxies for proxies in settings.PROXIES):
        if (earlier := _ip(hops.pop())) is None:
            break
        client = earlier
    return str(client or peer)


def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    # A socket that takes both kinds shows 192.0.2.7 as ::ffff:192.0.2.7.
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
