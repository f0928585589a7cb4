"""The addresses of this machine that take part in discovery."""

import os
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from marias.lan import LanError

INTERFACES_VARIABLE = "MARIAS_LAN_INTERFACES"
EVERYWHERE = "0.0.0.0"


def chosen_interfaces() -> list[IPv4Interface]:
    """Those that the environment names, or else all. A `LanError` if that leaves none."""
    present = {
        str(address.ip): IPv4Interface((address.ip, address.network_prefix))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    }
    if not present:
        raise LanError("this machine has no IPv4 address")
    named = os.environ.get(INTERFACES_VARIABLE, "").replace(",", " ").split()
    for address in named:
        if address not in present:
            raise LanError(
                f"{INTERFACES_VARIABLE} names {address!r}, "
                f"but this machine's IPv4 addresses are {', '.join(present)}"
            )
    return [present[address] for address in dict.fromkeys(named or present)]


def interfaces_serving(host: str) -> list[IPv4Interface]:
    """The chosen interfaces on which a server that listens on `host` can be reached."""
    everywhere = host in (EVERYWHERE, "::")
    serving = [chosen for chosen in chosen_interfaces() if everywhere or str(chosen.ip) == host]
    if not serving:
        raise LanError(f"the server listens only on {host}, where nothing is announced")
    return serving


def offered_addresses(interfaces: Sequence[IPv4Interface]) -> list[str]:
    """What to tell others. Loopback is of no use to them, so it is only the last resort."""
    outward = [interface for interface in interfaces if not interface.is_loopback]
    return [str(interface.ip) for interface in outward or interfaces]


def nearest(addresses: Iterable[str], interfaces: Sequence[IPv4Interface]) -> str | None:
    """The one of a server's addresses that this machine is likeliest to reach."""

    def distance(address: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
        is_neighbour = any(address in interface.network for interface in interfaces)
        # Two machines may both have the same address on a private bridge, as with Docker.
        is_ours = any(address == interface.ip for interface in interfaces)
        return address.is_loopback, not is_neighbour, is_ours, address

    usable = [
        address
        for address in map(IPv4Address, addresses)
        if not (address.is_multicast or address.is_unspecified or address.is_reserved)
    ]
    return str(min(usable, key=distance)) if usable else None
