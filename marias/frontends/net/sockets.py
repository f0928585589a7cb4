"""What the protocol does with a transport that is a real socket."""

import contextlib
import ipaddress
import socket
from collections.abc import Iterator
from typing import Any

from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.protocols.policies import ProtocolWrapper
from zope.interface import alsoProvides

from marias.frontends.net.link import LinkEnd
from marias.hall.limits.addresses import household_of

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

KERNEL_BUFFER_BYTES = 2**16
"""Left to itself, Linux would keep megabytes for each peer that does not read."""
READ_BYTES = 448
"""At a time. Python allocates so few quickest, and a flood gets no more of a turn than a move."""

# The kernel gives up on a silent peer after about 90 seconds, whether or not data is waiting.
_TCP_SETTINGS = {
    "TCP_NODELAY": 1,
    "TCP_KEEPIDLE": 60,
    "TCP_KEEPALIVE": 60,  # macOS's name for the former
    "TCP_KEEPINTVL": 10,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 90_000,
}


def read_ip(host: str) -> IpAddress:
    """Without a zone, and as IPv4 if IPv6 only wraps it. Raises `ValueError`."""
    address = ipaddress.ip_address(host.partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def innermost(transport: Any) -> Any:
    """What lies beneath TLS and the PROXY protocol."""
    *_, last = _layers(transport)
    return last


def is_proxied(transport: Any) -> bool:
    """If so, the peer is known only once the proxy has named it."""
    return any(map(_reads_proxy_header, _layers(transport)))


def pass_on_half_close(transport: Any, protocol: Any) -> None:
    """Twisted's wrapper for the PROXY protocol would take a half-close for the end."""
    if _reads_proxy_header(transport):
        alsoProvides(transport, IHalfCloseableProtocol)
        for event in IHalfCloseableProtocol.names():
            setattr(transport, event, getattr(protocol, event))


def origin(transport: Any) -> tuple[str, bool]:
    """The peer's address, and whether it comes directly from this machine, as by a unix socket."""
    direct = transport.direct if isinstance(transport, LinkEnd) else not is_proxied(transport)
    address = address_of(transport.getPeer())
    return address, direct and _is_local(address)


def household(transport: Any) -> str | None:
    """What the peer counts under for the limits, unless it is exempt."""
    address, is_local = origin(transport)
    return None if is_local else household_of(address)


def household_at(peer: object, direct: bool) -> str | None:
    address = address_of(peer)
    return None if direct and _is_local(address) else household_of(address)


def address_of(peer: object) -> str:
    host: str | None = getattr(peer, "host", None)
    try:
        return "unix" if host is None else str(read_ip(host))
    except ValueError:
        # Twisted passes on whatever a PROXY header says.
        return "unknown"


def tune(transport: Any, buffer_bytes: int = READ_BYTES) -> None:
    """Twisted reads `buffer_bytes` at a time, and pauses a producer when more wait to be sent."""
    transport = innermost(transport)
    transport.bufferSize = buffer_bytes
    handle = transport.getHandle() if hasattr(transport, "getHandle") else None
    if not isinstance(handle, socket.socket) or handle.family == socket.AF_UNIX:
        return
    # The peer may be gone already, and reading will find that out.
    with contextlib.suppress(OSError):
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        for name, value in _TCP_SETTINGS.items():
            if hasattr(socket, name):
                handle.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def _reads_proxy_header(layer: Any) -> bool:
    """Twisted makes the package public, but not the wrapper's class."""
    return type(layer).__module__.startswith("twisted.protocols.haproxy")


def _is_local(address: str) -> bool:
    return address in ("unix", "::1") or address.startswith("127.")


def _layers(transport: Any) -> Iterator[Any]:
    yield transport
    while isinstance(transport, ProtocolWrapper):
        transport = transport.transport
        yield transport
