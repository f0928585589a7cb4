"""An HTTP connection with limits, which a WebSocket can take over."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel, Request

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

    def __init__(self, clock: IReactorTime, answer: Callable[[Request], None]) -> None:
        super().__init__()
        self._clock, self.answer = clock, answer
        self.lost: Deferred[None] = Deferred()
        self._successor: Protocol | None = None

    def hand_over(self, successor: Protocol) -> None:
        """Call while a request is being rendered, and never finish that request."""
        self._successor = successor
        self.transport.unregisterProducer()
        successor.makeConnection(self.transport)

    def dataReceived(self, data: bytes) -> None:
        if self._successor is None:
            super().dataReceived(data)
        else:
            self._successor.dataReceived(data)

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
        super().connectionLost(reason)
        if self._successor is not None:
            self._successor.connectionLost(reason)
        self.lost.callback(None)
