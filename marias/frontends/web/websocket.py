"""One WebSocket, joined to one link. A dialect says what its text messages mean."""

import typing
from collections.abc import Callable
from typing import Any

from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IPushProducer, IReactorTime, IStreamClientEndpoint
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from wsproto import events
from wsproto.connection import Connection, ConnectionState
from wsproto.frame_protocol import CloseReason
from zope.interface import implementer

from marias.clock import Timer
from marias.frontends.line.connection import CLOSING_SECONDS
from marias.frontends.net.intake import Intake
from marias.protocol.content import MAX_CLIENT_LINE

QUIET_SECONDS = 45
"""A peer is pinged after so long a silence, and dropped after another."""


SendMessages = Callable[[list[str]], None]


class SocketDialect(typing.Protocol):
    def from_peer(self, line: bytes) -> bytes:
        """What the hall is to hear of it. A `ValueError` closes the socket."""

    def from_hall(self, lines: list[str]) -> None: ...

    def close(self) -> None: ...


class LineDialect:
    """That of `/ws`: each message is a line."""

    def __init__(self, send: SendMessages) -> None:
        self._send = send

    def from_peer(self, line: bytes) -> bytes:
        return line + b"\n"

    def from_hall(self, lines: list[str]) -> None:
        self._send(lines)

    def close(self) -> None:
        """It keeps nothing."""


@implementer(IPushProducer)
class WebSocket(Protocol):
    """Takes over a transport whose handshake is done."""

    transport: Any

    def __init__(
        self,
        clock: IReactorTime,
        frames: Connection,
        hall: IStreamClientEndpoint,
        intake: Intake,
        dialect: Callable[[SendMessages], SocketDialect],
    ) -> None:
        self._frames, self._hall, self._intake = frames, hall, intake
        self.dialect = dialect(lambda texts: self._send(*map(events.TextMessage, texts)))
        self._timer = Timer(clock, self._ping_or_drop)
        self._link = _Link(self)
        self._message = b""
        self._pinged = self._closing = False

    def connectionMade(self) -> None:
        self._timer.start(QUIET_SECONDS)
        connectProtocol(self._hall, self._link)
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._closing = True
        self._link.transport.loseConnection()
        self._timer.stop()
        self.dialect.close()

    def dataReceived(self, data: bytes) -> None:
        if self._closing:
            return
        self._pinged = False
        self._timer.start(QUIET_SECONDS)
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

    def close(self, code: int = CloseReason.NORMAL_CLOSURE, reason: str = "") -> None:
        if not self._closing:
            self._send(events.CloseConnection(code, reason))
            self._closing = True
            self._timer.start(CLOSING_SECONDS)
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
            try:
                self._link.transport.write(self.dialect.from_peer(line))
            except ValueError:
                self.close(CloseReason.POLICY_VIOLATION, "that is not understood")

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
            self._timer.start(QUIET_SECONDS)


class _Link(Protocol):
    transport: Any

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._unfinished = b""

    def dataReceived(self, data: bytes) -> None:
        whole, newline, self._unfinished = (self._unfinished + data).rpartition(b"\n")
        if newline:
            self._socket.dialect.from_hall(whole.decode().split("\n"))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._socket.close()
