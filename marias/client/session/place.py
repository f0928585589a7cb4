"""A server, and the way to reach it."""

from collections.abc import Callable
from dataclasses import dataclass

from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.interfaces import IReactorTime, IStreamClientEndpoint

from marias.client.address import Address

_CONNECT_TIMEOUT = 10


class Unavailable(Exception):
    """A place cannot be opened. The message is for the player."""


@dataclass(frozen=True)
class Place:
    key: str
    """Names the server in tickets."""
    title: str
    endpoint: IStreamClientEndpoint
    confidential: bool
    """Whether nobody on the way can read a password."""
    invitation: str = ""
    """How others join, if this client hosts the server for them."""
    page: str = ""
    """Where browsers join, in that case."""
    practice: bool = False
    """Whether the server runs only for this player's game against bots."""
    lesson: bool = False
    """Whether that game is explained to a learner. It cannot be continued later."""
    close: Callable[[], object] = lambda: None


def remote_place(reactor: IReactorTime, address: Address) -> Place:
    endpoint = HostnameEndpoint(reactor, address.host, address.port, timeout=_CONNECT_TIMEOUT)
    return Place(str(address), str(address), endpoint, confidential=address.is_loopback)
