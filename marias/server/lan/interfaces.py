"""The addresses of this machine that take part in discovery."""

import fcntl
import os
import socket
import struct
import sys
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from marias.server.lan import LanError

INTERFACES_VARIABLE = "MARIAS_LAN_INTERFACES"
EVERYWHERE = "0.0.0.0"

_MDNS_GROUP = ("224.0.0.251", 5353)
# From Linux's netdevice(7).
_SIOCGIFFLAGS, _IFF_RUNNING, _IFREQ = 0x8913, 0x40, struct.Struct("16sH22x")


def chosen_interfaces() -> list[IPv4Interface]:
    """Those that the environment names, or else all, the idle ones last. Raises `LanError`."""
    found = [
        (adapter.name, IPv4Interface((address.ip, address.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    found.sort(key=lambda each: not _is_running(each[0]))
    present = {str(interface.ip): interface for _, interface in found}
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


def _is_running(adapter: str) -> bool:
    """Linux keeps the address of an idle bridge or an unplugged cable."""
    if sys.platform != "linux":
        return True
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            reply = fcntl.ioctl(probe, _SIOCGIFFLAGS, _IFREQ.pack(os.fsencode(adapter), 0))
        except OSError:
            return True
    return bool(_IFREQ.unpack(reply)[1] & _IFF_RUNNING)


def interfaces_serving(host: str) -> list[IPv4Interface]:
    """The chosen interfaces on which a server that listens on `host` can be reached."""
    everywhere = host in (EVERYWHERE, "::")
    serving = [chosen for chosen in chosen_interfaces() if everywhere or str(chosen.ip) == host]
    if not serving:
        raise LanError(f"the server listens only on {host}, where nothing is announced")
    return serving


def offered_addresses(interfaces: Sequence[IPv4Interface]) -> list[str]:
    """What to tell others, the default route's address first. Loopback is the last resort."""
    outward = [interface for interface in interfaces if not interface.is_loopback]
    addresses = [str(interface.ip) for interface in outward or interfaces]
    if len(addresses) > 1 and (routed := _routed_address()) in addresses:
        addresses.sort(key=lambda address: address != routed)
    return addresses


def _routed_address() -> str | None:
    """Multicast takes the default route. Connecting only looks that up, and sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_MDNS_GROUP)
        except OSError:
            return None
        return str(probe.getsockname()[0])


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
