"""A connection's lines: one at a time and in order, within a time limit, until it closes."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IHalfCloseableProtocol, IReactorTime
from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.protocols.policies import TimeoutMixin
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.frontends.line.outbox import Flusher, Outbox
from marias.frontends.net import sockets
from marias.protocol.content import MAX_CLIENT_LINE

CLOSING_SECONDS = 2
"""How long a peer may take to read its last lines."""
CATCHING_UP_SECONDS = 2


@implementer(IHalfCloseableProtocol)
class LineConnection(LineReceiver, TimeoutMixin):
    """A subclass says what the lines mean."""

    delimiter = b"\n"
    MAX_LENGTH = MAX_CLIENT_LINE + len(b"\r")
    transport: Any

    def __init__(self, clock: IReactorTime, flusher: Flusher) -> None:
        self._clock, self._flusher = clock, flusher
        self.closed = False
        self._waiting = False
        self._next_line: bytes | None = None
        self._peer_has_finished = False
        self._owed_replies = 0
        self._due = 0.0

    def take_line(self, line: bytes) -> None:
        raise NotImplementedError

    def must_wait(self, then: Callable[[], None]) -> bool:
        """Whether the next line has to wait until `then` is called."""
        raise NotImplementedError

    def timed_out(self) -> None:
        raise NotImplementedError

    def on_closed(self) -> None:
        raise NotImplementedError

    def connectionMade(self) -> None:
        sockets.tune(self.transport)
        sockets.pass_on_half_close(self.transport, self)
        self._outbox = Outbox(self.transport, self._flusher)
        self.send = self._outbox.send

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._outbox.discard()
        self.closed = True
        self.on_closed()
        self.setTimeout(None)

    def readConnectionLost(self) -> None:
        """A script may stop writing and still wait for its last reply."""
        self._peer_has_finished = True
        self._close_if_all_is_answered()

    def writeConnectionLost(self) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed:
            self._outbox.close()
            self.closed = True
            self.on_closed()
            self.setTimeout(CLOSING_SECONDS)
            self.transport.loseConnection()

    def lineReceived(self, line: bytes) -> None:
        if self.closed:
            return
        self._waiting = self._waiting or self.must_wait(self._go_on)
        if self._waiting:
            self._next_line = line
            self.pauseProducing()
        elif len(line := line.removesuffix(b"\r")) > MAX_CLIENT_LINE:
            self.lineLengthExceeded(line)
        else:
            self.take_line(line)

    def wait_for(self, reply: Deferred[None]) -> None:
        """Replies keep the order of their commands, even when one waits for the disk."""
        self._waiting = True
        reply.addCallback(self._go_on)

    def stay_open_for(self, reply: Deferred[None]) -> None:
        self._owed_replies += 1
        reply.addCallback(self._answered_later)

    def callLater(self, period: float, func: Callable[[], None]) -> Any:
        return self._clock.callLater(period, func)

    def setTimeout(self, period: float | None) -> None:
        if period is not None:
            self._due = self._clock.seconds() + period
        super().setTimeout(period)

    def timeoutConnection(self) -> None:
        if self.closed:
            self.transport.abortConnection()
        elif self._clock.seconds() - self._due > 1:
            # The server has stalled, and timers run before what came meanwhile is read.
            self.setTimeout(CATCHING_UP_SECONDS)
        else:
            self.timed_out()

    def _go_on(self, _: None = None) -> None:
        self._waiting = False
        if (line := self._next_line) is not None:
            self._next_line = None
            self.lineReceived(line)
            if not self.closed and self._next_line is None:
                self.resumeProducing()
        self._close_if_all_is_answered()

    def _answered_later(self, _: None) -> None:
        self._owed_replies -= 1
        self._close_if_all_is_answered()

    def _close_if_all_is_answered(self) -> None:
        if self._peer_has_finished and not (self._waiting or self._owed_replies):
            self.close()
