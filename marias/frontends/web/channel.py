"""An HTTP connection with limits, which a WebSocket can take over."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel, Request

from marias.frontends.line.factory import LineFactory
from marias.frontends.net import sockets
from marias.frontends.net.backlog import Backlog
from marias.frontends.net.intake import Intake

BUFFER_BYTES = 2**13
REQUEST_SECONDS = 30
"""For sending a whole request, counted from the last one."""

_NO_BODIES = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class _Request(Request):
    channel: "Channel"

    def process(self) -> None:
        self.channel.answer(self)


class Channel(HTTPChannel):
    transport: Any
    requestFactory = _Request
    timeOut = REQUEST_SECONDS
    abortTimeout = 2

    def __init__(
        self, clock: IReactorTime, lines: LineFactory, answer: Callable[[Request], None]
    ) -> None:
        super().__init__()
        self._clock, self._lines, self.answer = clock, lines, answer
        self._last_written = 0
        self.lost: Deferred[None] = Deferred()
        self._successor: Protocol | None = None

    def connectionMade(self) -> None:
        transport, lines = self.transport, self._lines
        sockets.tune(transport, BUFFER_BYTES)
        self.intake = intake = Intake(transport, lines.shares, self._take, _piece)
        self._backlog = Backlog(lines.backlogs, lambda: intake.household, transport.abortConnection)
        super().connectionMade()

    def hand_over(self, successor: Protocol) -> None:
        """Call while a request is being rendered, and never finish that request."""
        self._successor = successor
        self.transport.unregisterProducer()
        self.resumeProducing()
        successor.makeConnection(self.transport)

    def dataReceived(self, data: bytes) -> None:
        self.intake.feed(data)

    def write(self, data: bytes) -> None:
        self._last_written = len(data)
        super().write(data)

    def pauseProducing(self) -> None:
        """The next request waits until the peer has read this response."""
        self.intake.hold()
        self._backlog.resize(self._last_written)

    def resumeProducing(self) -> None:
        self._backlog.resize(0)
        self.intake.release()

    def loseConnection(self) -> None:
        super().loseConnection()
        # No further request is answered, but TLS has to hear the peer close.
        self.intake.release()

    def callLater(self, period: float, func: Callable[[], None]) -> Any:
        return self._clock.callLater(period, func)

    def resetTimeout(self) -> None:
        """A request that trickles in gains no time."""

    def requestDone(self, request: Request) -> None:
        super().requestDone(request)
        if not self.persistent:
            # Closing waits for the peer: to read, and behind TLS to close as well.
            self.setTimeout(REQUEST_SECONDS)

    def allHeadersReceived(self) -> None:
        if self.length == 0:
            super().allHeadersReceived()
        else:
            self.transport.write(_NO_BODIES)
            self.loseConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.intake.close()
        self._backlog.close()
        super().connectionLost(reason)
        if self._successor is not None:
            self._successor.connectionLost(reason)
        self.lost.callback(None)

    def _take(self, data: bytes) -> None:
        if self._successor is not None:
            self._successor.dataReceived(data)
        elif not self.transport.disconnecting:
            super().dataReceived(data)


def _piece(unread: bytes) -> int:
    """So that none holds more than one request, or more than a few frames."""
    return unread.find(b"\n", 0, sockets.READ_BYTES) + 1 or sockets.READ_BYTES
