"""The ways into the hall. Each adapts a transport to the one line protocol.

The names here are public, and docs/developers/adding-a-front-end.md explains them.
The modules are internal.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from twisted.internet.interfaces import IAddress, IStreamClientEndpoint
from twisted.plugin import IPlugin
from zope.interface import Interface, implementer

__all__ = ["Flag", "FrontEnd", "Gateway"]


class IFrontEnd(Interface):
    """Marks a `FrontEnd` for `twisted.plugin`."""


@dataclass(frozen=True)
class Flag:
    """A setting of a front end. `read` turns what was typed into a value, or raises `ValueError`.

    A repeatable flag's value is the list of all that were read. A `Path` is made absolute.
    """

    name: str
    help: str
    read: Callable[[str], Any] = str
    default: Any = None
    repeatable: bool = False


@implementer(IPlugin, IFrontEnd)
@dataclass(frozen=True)
class FrontEnd:
    """Gives the server the repeatable flag `--<name> ENDPOINT`.

    `build` is `module:function`, imported only if the flag is used. It is called with a `Gateway`
    and the values of `flags` by their names, and returns the protocol factory to listen with.
    A factory that is also an `IService` is started and stopped with the server. One with
    a method `reload` is called there with the new values on each SIGHUP.
    """

    name: str
    help: str
    build: str
    flags: Sequence[Flag] = ()


class Gateway(Protocol):
    """All that a front end has of the server."""

    @property
    def reactor(self) -> Any: ...

    @property
    def data(self) -> Path:
        """The server's data folder. It exists from `startService` on."""

    def endpoint(self, peer: IAddress, *, direct: bool = False) -> IStreamClientEndpoint:
        """Connects in memory to the line protocol, for a player at `peer`.

        `direct` vouches that no relay stands between. Only then is loopback free of rate limits.
        """
