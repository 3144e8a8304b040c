"""Finding this machine's address on the local network, without sending a packet."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Bridges to containers and virtual machines, and VPN tunnels: no phone at the table is on these.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|incus|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|tailscale|wireguard|zerotier|vpn|vmnet|vmware|vbox|virtualbox|hyper-v|tap-windows",
    re.IGNORECASE,
)
# In the order in which home routers favour them.
_PRIVATE = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """Every IPv4 address beyond loopback, the likeliest to work for players first."""
    found = [
        (adapter.nice_name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    ranked = sorted(found, key=lambda pair: _unlikeliness(*pair))
    return list(dict.fromkeys(str(address) for _, address in ranked if not address.is_loopback))


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, bool, int]:
    network = next((n for n, each in enumerate(_PRIVATE) if address in each), len(_PRIVATE))
    return address.is_link_local, bool(_VIRTUAL.search(adapter)), network
