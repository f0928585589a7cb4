"""A server, and the way to reach it."""

from collections.abc import Callable
from dataclasses import dataclass

from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.interfaces import IReactorTime, IStreamClientEndpoint

from marias.client.connection.address import Address
from marias.client.settings.files import config_folder
from marias.client.settings.pins import Pin
from marias.protocol.dialling import ascii_host

_CONNECT_TIMEOUT = 10


class Unavailable(Exception):
    """A server cannot be opened. The message is for the player."""


@dataclass(frozen=True)
class ServerTarget:
    key: str
    """Names the server in saved sessions."""
    title: str
    endpoint: IStreamClientEndpoint
    confidential: bool
    """Whether nobody on the way can read a password."""
    invitation: str = ""
    """How others join, if this client hosts the server for them."""
    page: str = ""
    """Where browsers join, in that case."""
    solo: bool = False
    """Whether the server runs only for this player's game against bots."""
    close: Callable[[], object] = lambda: None
    pin: Pin | None = None
    """Every server that is reached over TLS has one, even if nothing is pinned."""
    address: Address | None = None
    """`None` for a server inside this process."""

    @property
    def is_own(self) -> bool:
        """Whether the server runs only while this client does."""
        return self.solo or bool(self.invitation)


def remote_target(reactor: IReactorTime, address: Address, fingerprint: str = "") -> ServerTarget:
    """The key tells TLS from plain text, so a token goes back only the way that it came."""
    key, host = str(address), ascii_host(address.host)
    plain = HostnameEndpoint(reactor, host, address.port, timeout=_CONNECT_TIMEOUT)
    if not address.tls:
        return ServerTarget(key, key, plain, confidential=address.is_loopback, address=address)

    from marias.client.connection.tls import TlsEndpoint

    name = str(Address(host.removesuffix("."), address.port))
    pin = Pin(config_folder() / "pins" / name, fingerprint)
    endpoint = TlsEndpoint(reactor, plain, host, pin)
    return ServerTarget(key, key, endpoint, confidential=True, pin=pin, address=address)
