"""A connection in memory. As on a socket, nothing arrives within the call that sent it."""

from collections.abc import Iterable

from twisted.internet.error import ConnectionAborted, ConnectionDone
from twisted.internet.interfaces import (
    IAddress,
    IDelayedCall,
    IProtocol,
    IPushProducer,
    IReactorTime,
    ITransport,
)
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

MAX_UNREAD_BYTES = 2**20
"""A link is cut when more than this waits for one of its ends."""


def link(
    clock: IReactorTime, client: IProtocol, server: IProtocol, peer: IAddress, direct: bool
) -> None:
    near, far = LinkEnd(clock, client, peer, direct), LinkEnd(clock, server, peer, direct)
    near.other, far.other = far, near
    server.makeConnection(far)
    client.makeConnection(near)


@implementer(ITransport, IPushProducer)
class LinkEnd:
    other: "LinkEnd"
    _log = Logger()

    def __init__(
        self, clock: IReactorTime, protocol: IProtocol, peer: IAddress, direct: bool
    ) -> None:
        self._clock, self._peer, self.direct = clock, peer, direct
        self._protocol: IProtocol | None = protocol
        self._unread = bytearray()
        self._delivery: IDelayedCall | None = None
        self._paused = self._aborted = self.disconnecting = False

    def write(self, data: bytes) -> None:
        other = self.other
        if self.disconnecting or other.disconnecting:
            return
        other._unread += data
        if len(other._unread) > MAX_UNREAD_BYTES:
            self.abortConnection()
        else:
            other._deliver_soon()

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        """Both ends lose the connection once the other has read what was written."""
        self.disconnecting = True
        self._unread.clear()
        self.other._deliver_soon()

    def abortConnection(self) -> None:
        for end in (self, self.other):
            end._aborted = True
            end.loseConnection()

    def getPeer(self) -> IAddress:
        return self._peer

    def getHost(self) -> IAddress:
        return self._peer

    def pauseProducing(self) -> None:
        self._paused = True

    def resumeProducing(self) -> None:
        self._paused = False
        self._deliver_soon()

    def stopProducing(self) -> None:
        self.loseConnection()

    def _deliver_soon(self) -> None:
        if self._delivery is None and self._protocol is not None:
            self._delivery = self._clock.callLater(0, self._deliver)

    def _deliver(self) -> None:
        self._delivery = None
        if self._protocol is not None and self._unread and not self._paused:
            data, self._unread = bytes(self._unread), bytearray()
            try:
                self._protocol.dataReceived(data)
            except Exception:
                self._log.failure("A fault on a link")
                self.abortConnection()
        if self.other.disconnecting and not self._unread:
            self.other._lose()
            self._lose()

    def _lose(self) -> None:
        protocol, self._protocol, self.disconnecting = self._protocol, None, True
        if protocol is not None:
            reason = ConnectionAborted() if self._aborted else ConnectionDone()
            protocol.connectionLost(Failure(reason))
