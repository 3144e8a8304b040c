"""Finding a visitor's address behind the proxies that the host trusts."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest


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
