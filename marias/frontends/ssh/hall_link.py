"""The one server that a client over SSH can go to: this server's hall."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import (
    IAddress,
    IProtocol,
    IProtocolFactory,
    IReactorTime,
    IStreamClientEndpoint,
)
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.client.settings.saved_sessions import SavedSession, SavedSessions
from marias.frontends import Gateway


@implementer(IStreamClientEndpoint)
class HallLink:
    """Links to the hall whose news arrives by the client's own clock."""

    def __init__(self, gateway: Gateway, peer: IAddress, clock: IReactorTime) -> None:
        self._gateway, self._peer, self._clock = gateway, peer, clock
        self._open: set[_Relay] = set()

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        client = protocolFactory.buildProtocol(self._peer)
        assert client is not None
        relay = _Relay(client, self._clock, self._open)
        linked: Deferred[IProtocol] = connectProtocol(self._gateway.endpoint(self._peer), relay)
        return linked.addCallback(lambda _: client)

    def close(self) -> None:
        for relay in self._open:
            assert relay.transport is not None
            relay.transport.loseConnection()


class _Relay(Protocol):
    def __init__(self, client: IProtocol, clock: IReactorTime, relays: set["_Relay"]) -> None:
        self._client, self._clock, self._relays = client, clock, relays

    def connectionMade(self) -> None:
        assert self.transport is not None
        self._relays.add(self)
        self._client.makeConnection(self.transport)

    def dataReceived(self, data: bytes) -> None:
        self._clock.callLater(0, self._client.dataReceived, data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._relays.discard(self)
        self._clock.callLater(0, self._client.connectionLost, reason)


class ReportedSessions(SavedSessions):
    """They end with the connection, so `issued` hears each token that must outlast it."""

    def __init__(self, issued: Callable[[str], None]) -> None:
        super().__init__()
        self._issued = issued
        self._token = ""

    def hold(self, saved: SavedSession) -> bool:
        if saved.token != self._token:
            self._token = saved.token
            self._issued(saved.token)
        return super().hold(saved)
