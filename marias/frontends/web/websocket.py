"""One WebSocket, joined to one link: each text message is a line."""

from typing import Any

from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IPushProducer, IReactorTime, IStreamClientEndpoint
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from wsproto import events
from wsproto.connection import Connection, ConnectionState
from wsproto.frame_protocol import CloseReason
from zope.interface import implementer

from marias.frontends.line.protocol import CLOSING_SECONDS
from marias.frontends.net.intake import Intake
from marias.protocol.content import MAX_CLIENT_LINE

QUIET_SECONDS = 45
"""A peer is pinged after so long a silence, and dropped after another."""


@implementer(IPushProducer)
class WebSocket(Protocol):
    """Takes over a transport whose handshake is done."""

    transport: Any

    def __init__(
        self, clock: IReactorTime, frames: Connection, hall: IStreamClientEndpoint, intake: Intake
    ) -> None:
        self._clock, self._frames, self._hall, self._intake = clock, frames, hall, intake
        self._link = _Link(self)
        self._message = b""
        self._pinged = self._closing = False

    def connectionMade(self) -> None:
        self._timer = self._clock.callLater(QUIET_SECONDS, self._ping_or_drop)
        connectProtocol(self._hall, self._link)
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._closing = True
        self._link.transport.loseConnection()
        if self._timer.active():
            self._timer.cancel()

    def dataReceived(self, data: bytes) -> None:
        if self._closing:
            return
        self._pinged = False
        self._timer.reset(QUIET_SECONDS)
        self._frames.receive_data(data)
        for event in self._frames.events():
            match event:
                case events.TextMessage():
                    self._take(event)
                case events.BytesMessage():
                    self.close(CloseReason.UNSUPPORTED_DATA, "send text")
                case events.Ping():
                    self._send(event.response())
                case events.CloseConnection():
                    self.close(event.code)
            if self._closing:
                return

    def send_lines(self, lines: list[bytes]) -> None:
        self._send(*(events.TextMessage(line.decode()) for line in lines))

    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        if not self._closing:
            self._send(events.CloseConnection(code, reason))
            self._closing = True
            self._timer.reset(CLOSING_SECONDS)
            self._link.transport.loseConnection()
            self.transport.unregisterProducer()
            self.transport.loseConnection()
            self._intake.release()

    def pauseProducing(self) -> None:
        """The peer is not reading. Lines now wait in the link, which has a limit.

        Its pings stay unread meanwhile, so each gets its pong, and pongs do not pile up.
        """
        self._intake.hold()
        self._link.transport.pauseProducing()

    def resumeProducing(self) -> None:
        self._link.transport.resumeProducing()
        self._intake.release()

    def stopProducing(self) -> None:
        self._link.transport.loseConnection()

    def _take(self, part: events.TextMessage) -> None:
        self._message += part.data.encode()
        line = self._message.removesuffix(b"\n").removesuffix(b"\r")
        if len(line) > MAX_CLIENT_LINE:
            self.close(CloseReason.MESSAGE_TOO_BIG, f"a line has at most {MAX_CLIENT_LINE} bytes")
        elif b"\n" in line:
            self.close(CloseReason.POLICY_VIOLATION, "send one line a message")
        elif part.message_finished:
            self._message = b""
            self._link.transport.write(line + b"\n")

    def _send(self, *outgoing: events.Event) -> None:
        if not self._closing and self._frames.state is not ConnectionState.CLOSED:
            self.transport.write(b"".join(map(self._frames.send, outgoing)))

    def _ping_or_drop(self) -> None:
        if self._pinged or self._closing:
            self._closing = True
            self.transport.abortConnection()
        else:
            self._pinged = True
            self._send(events.Ping())
            self._timer = self._clock.callLater(QUIET_SECONDS, self._ping_or_drop)


class _Link(Protocol):
    transport: Any

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._unfinished = b""

    def dataReceived(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        self._socket.send_lines(lines)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._socket.close()
