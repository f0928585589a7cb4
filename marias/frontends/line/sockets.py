"""What the protocol does with a transport that is a real socket."""

import contextlib
import ipaddress
import socket
from typing import Any

from marias.frontends.link import LinkEnd

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

# The kernel gives up on a silent peer after about 90 seconds, whether or not data is waiting.
_TCP_SETTINGS = {
    "TCP_NODELAY": 1,
    "TCP_KEEPIDLE": 60,
    "TCP_KEEPINTVL": 10,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 90_000,
}


def read_ip(host: str) -> IpAddress:
    """Without a zone, and as IPv4 if IPv6 only wraps it. Raises `ValueError`."""
    address = ipaddress.ip_address(host.partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def origin(transport: Any) -> tuple[str, bool]:
    """The peer's address, and whether it comes directly from this machine, as by a unix socket."""
    direct = not isinstance(transport, LinkEnd) or transport.direct
    host: str | None = getattr(transport.getPeer(), "host", None)
    if host is None:
        return "unix", direct
    address = read_ip(host)
    return str(address), direct and address.is_loopback


def tune(transport: Any) -> None:
    handle = transport.getHandle() if hasattr(transport, "getHandle") else None
    if not isinstance(handle, socket.socket) or handle.family == socket.AF_UNIX:
        return
    # The peer may be gone already, and reading will find that out.
    with contextlib.suppress(OSError):
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _TCP_SETTINGS.items():
            if hasattr(socket, name):
                handle.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
