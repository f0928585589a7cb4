"""A connection in memory. As on a socket, nothing arrives within the call that sent it."""

from collections.abc import Iterable
from typing import NamedTuple

from twisted.internet.error import ConnectionAborted, ConnectionDone
from twisted.internet.interfaces import (
    IAddress,
    IProtocol,
    IPushProducer,
    IReactorTime,
    ITransport,
)
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.frontends.net.backlog import MAX_UNSENT_BYTES, Backlog, Backlogs
from marias.hall.limits.shares import Shares

BYTES_A_DELIVERY = 2**13
"""An end that pauses has then been given little more than it wanted."""


class Peer(NamedTuple):
    """Who is behind a link, and where what it costs is counted."""

    address: IAddress
    direct: bool
    household: str | None
    backlogs: Backlogs
    shares: Shares


def link(clock: IReactorTime, client: IProtocol, server: IProtocol, peer: Peer) -> None:
    near, far = LinkEnd(clock, client, peer), LinkEnd(clock, server, peer)
    near.other, far.other = far, near
    server.makeConnection(far)
    client.makeConnection(near)


@implementer(ITransport, IPushProducer)
class LinkEnd:
    other: "LinkEnd"
    _log = Logger()

    def __init__(self, clock: IReactorTime, protocol: IProtocol, peer: Peer) -> None:
        self._clock, self._peer, self.direct = clock, peer.address, peer.direct
        self._shares, self._household = peer.shares, peer.household
        self._backlog = Backlog(peer.backlogs, lambda: peer.household, self.abortConnection)
        self._protocol: IProtocol | None = protocol
        self._unread = bytearray()
        self._is_due = self._paused = self._aborted = self.disconnecting = False

    def write(self, data: bytes) -> None:
        other = self.other
        if self.disconnecting or other.disconnecting:
            return
        other._unread += data
        if len(other._unread) > MAX_UNSENT_BYTES:
            self.abortConnection()
        else:
            other._count_backlog()
            other._deliver_soon()

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        """Both ends lose the connection once the other has read what was written."""
        self.disconnecting = True
        self._unread.clear()
        self._backlog.close()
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
        self._count_backlog()

    def resumeProducing(self) -> None:
        self._paused = False
        self._deliver_soon()

    def stopProducing(self) -> None:
        self.loseConnection()

    def _count_backlog(self) -> None:
        self._backlog.resize(len(self._unread) if self._paused or self._backlog.size else 0)

    def _deliver_soon(self) -> None:
        if not self._is_due and self._protocol is not None:
            self._is_due = True
            self._clock.callLater(0, self._deliver)

    def _deliver(self) -> None:
        if self._unread and self._shares.must_wait(self._household, self._deliver):
            return
        self._is_due = False
        if self._protocol is not None and self._unread and not self._paused:
            data = bytes(self._unread[:BYTES_A_DELIVERY])
            del self._unread[:BYTES_A_DELIVERY]
            self._count_backlog()
            if self._unread:
                self._deliver_soon()
            try:
                self._shares.run(self._household, self._protocol.dataReceived, data)
            except Exception:
                self._log.failure("A fault on a link")
                self.abortConnection()
        if self.other.disconnecting and not self._unread:
            self.other._lose()
            self._lose()

    def _lose(self) -> None:
        protocol, self._protocol, self.disconnecting = self._protocol, None, True
        self._backlog.close()
        if protocol is not None:
            reason = ConnectionAborted() if self._aborted else ConnectionDone()
            protocol.connectionLost(Failure(reason))
