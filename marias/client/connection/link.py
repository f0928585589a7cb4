"""One connection: bytes in, harmless lines out."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime, ITCPTransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from marias.clock import Timer
from marias.protocol.content import MAX_SERVER_LINE, printable
from marias.protocol.dialling import NUDGE, NUDGE_AFTER

PATIENCE = 15
"""Seconds between pings, and the time that a server has to answer one."""
_PARTING_TIME = 1


class Link(Protocol):
    """Tells `heard` each line and `lost` the end, unless it was `close` that ended it."""

    def __init__(
        self,
        clock: IReactorTime,
        heard: Callable[[str], None],
        ping: Callable[[], None],
        lost: Callable[[], None],
    ) -> None:
        self._clock, self._heard, self._ping, self._lost = clock, heard, ping, lost
        self._unfinished = b""
        self._closed = self._alive = False
        self._timer, self._nudging = Timer(clock, self._check), Timer(clock, self._nudge)
        self._gone: Deferred[None] = Deferred()

    def connectionMade(self) -> None:
        if ITCPTransport.providedBy(self.transport):
            self.transport.setTcpNoDelay(True)
        self._timer.start(PATIENCE)
        self._nudging.start(NUDGE_AFTER)

    def dataReceived(self, data: bytes) -> None:
        *lines, rest = (self._unfinished + data).split(b"\n")
        # Of an endless line, only enough is kept to know that it is too long.
        self._unfinished = rest[: MAX_SERVER_LINE + 1]
        for line in lines:
            self._alive = True
            text = printable(line.decode(errors="replace").replace("\t", " ")).strip()
            if text and len(line) <= MAX_SERVER_LINE and not self._closed:
                self._heard(text)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._gone.callback(None)
        self._give_up()

    def send(self, line: str) -> None:
        if self.transport:
            self.transport.write(line.encode(errors="replace") + b"\n")

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._nudging.stop()
        if self.transport:
            self.transport.loseConnection()

    def await_close(self) -> Deferred[None]:
        """Give the server a moment to read what was sent and to close from its side."""
        self._closed = True
        waited = self._gone.addTimeout(_PARTING_TIME, self._clock, lambda *_: None)
        return waited.addCallback(lambda _: self.close())

    def _give_up(self) -> None:
        if not self._closed:
            self.close()
            self._lost()

    def _nudge(self) -> None:
        if self.transport and not self._alive:
            self.transport.write(NUDGE)

    def _check(self) -> None:
        if not self._alive:
            self._give_up()
            return
        self._alive = False
        self._timer.start(PATIENCE)
        self._ping()
