"""Judges a request: which page sent it, and who is behind it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress
from twisted.web.http_headers import Headers

from marias.frontends.net.sockets import IpAddress, read_ip
from marias.frontends.web.settings import UNIX, Origin, Proxy, read_origin

_SIGNS_OF_A_PROXY = (b"forwarded", b"via", b"x-forwarded-for", b"x-forwarded-host", b"x-real-ip")
_OWN_HOSTS = ("localhost", "127.0.0.1", "::1")


class Visitor(NamedTuple):
    peer: IAddress
    direct: bool


@dataclass(frozen=True)
class OriginCheck:
    proxies: Sequence[Proxy] = ()
    origins: Sequence[Origin] = ()

    def allows_origin(self, peer: IAddress, headers: Headers) -> bool:
        """A browser always names the page. Other programs could use the line protocol anyway."""
        if not headers.hasHeader(b"origin"):
            return True
        hosts = _values(headers, b"host")
        if self._is_proxy(_ip_of(peer)):
            hosts += _values(headers, b"x-forwarded-host")
        try:
            (origin,) = map(read_origin, _values(headers, b"origin"))
            own = [read_origin(f"{origin[0]}://{host}") for host in hosts]
        except ValueError:
            return False
        return origin in (*own, *self.origins)

    def visitor(self, peer: IAddress, headers: Headers) -> Visitor:
        if not self._is_proxy(_ip_of(peer)):
            return Visitor(peer, _seems_direct(headers))
        # Each proxy appends the address that it saw. What stands before that may be made up.
        for hop in reversed(_values(headers, b"x-forwarded-for")):
            try:
                address = read_ip(hop)
            except ValueError:
                break
            peer = (IPv4Address if address.version == 4 else IPv6Address)("TCP", str(address), 0)
            if not self._is_proxy(address):
                break
        return Visitor(peer, direct=False)

    def _is_proxy(self, address: IpAddress | None) -> bool:
        if address is None:
            return UNIX in self.proxies
        return any(address in proxy for proxy in self.proxies if not isinstance(proxy, str))


def _seems_direct(headers: Headers) -> bool:
    """A proxy that the operator forgot to name must not free its users from the rate limits."""
    with contextlib.suppress(ValueError):
        (host,) = _values(headers, b"host")
        is_own = read_origin(f"http://{host}")[1] in _OWN_HOSTS
        return is_own and not any(map(headers.hasHeader, _SIGNS_OF_A_PROXY))
    return False


def _ip_of(peer: IAddress) -> IpAddress | None:
    return read_ip(peer.host) if isinstance(peer, IPv4Address | IPv6Address) else None


def _values(headers: Headers, name: bytes) -> list[str]:
    lines = headers.getRawHeaders(name, [])
    return [value.strip() for line in lines for value in line.decode("latin-1").split(",")]
