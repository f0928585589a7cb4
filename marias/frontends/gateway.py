"""The server's side of the `Gateway`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred, fail, succeed
from twisted.internet.error import ConnectError
from twisted.internet.interfaces import (
    IAddress,
    IProtocol,
    IProtocolFactory,
    IStreamClientEndpoint,
)
from zope.interface import implementer

from marias.frontends.line.factory import LineFactory
from marias.frontends.net.link import Peer, link
from marias.frontends.net.sockets import household_at

MAX_HTTP_CONNECTIONS = 1000


class ServerRole(StrEnum):
    """Among the servers on one database. A server with SQLite is always active."""

    ACTIVE = "active"
    STANDBY = "standby"
    """It has no hall yet."""
    CUT_OFF = "cut off from the database"
    """It was active, and cannot tell whether it still is."""


@dataclass(frozen=True)
class HallGateway:
    reactor: Any
    data: Path
    lines: LineFactory
    most_http: int = MAX_HTTP_CONNECTIONS
    """Connections that are not yet WebSockets. It is less where descriptors are few."""
    role: Callable[[], ServerRole] = lambda: ServerRole.ACTIVE

    def endpoint(self, peer: IAddress, *, direct: bool = False) -> IStreamClientEndpoint:
        return _LinkEndpoint(self, peer, direct)


@implementer(IStreamClientEndpoint)
@dataclass(frozen=True)
class _LinkEndpoint:
    gateway: HallGateway
    peer: IAddress
    direct: bool

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        client = protocolFactory.buildProtocol(self.peer)
        if client is None:
            return fail(ConnectError(string="the factory built no protocol"))
        lines = self.gateway.lines
        household = household_at(self.peer, self.direct)
        peer = Peer(self.peer, self.direct, household, lines.backlogs, lines.shares)
        server = lines.buildProtocol(self.peer)
        link(self.gateway.reactor, client, server, peer)
        return succeed(client)


def serve_lines(gateway: HallGateway, settings: Mapping[str, Any]) -> LineFactory:
    """Builds `--listen`, whose sockets need no adapting and so no link."""
    return gateway.lines
