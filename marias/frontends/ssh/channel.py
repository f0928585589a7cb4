"""What a connection may ask for once it is in: one terminal with the game on it."""

import struct
from typing import TYPE_CHECKING, Any

from twisted.conch.error import ConchError
from twisted.conch.ssh import connection
from twisted.conch.ssh.channel import SSHChannel
from twisted.conch.ssh.common import getNS
from twisted.logger import Logger

from marias.frontends.ssh.player import Identity, Player
from marias.frontends.ssh.screen import VARIABLES, Terminal

if TYPE_CHECKING:
    from marias.frontends.ssh.transport import Transport

MAX_UNSENT_BYTES = 2**20
MAX_UNREAD_BYTES = 2**16
MAX_VALUE = 64
SMALLEST_PACKET = 1024

NEEDS_TERMINAL = "marias needs a terminal that can move its cursor. Try ssh -t."
ONLY_THE_GAME = "marias runs no commands and serves no files. Connect without a command to play."

QUIET = Logger(observer=lambda event: None)  # type: ignore[arg-type]
"""Conch would log every step of a peer, and a traceback for whatever it is refused."""


class Connection(connection.SSHConnection):
    transport: "Transport"
    _log = QUIET

    def __init__(self, identity: Identity) -> None:
        super().__init__()
        self._identity = identity
        self.session: Session | None = None

    def getChannel(
        self, channelType: bytes, windowSize: int, maxPacket: int, data: bytes
    ) -> "Session":
        if channelType != b"session" or self.session is not None or maxPacket < SMALLEST_PACKET:
            refusal = "marias offers one game a connection, and nothing else"
            raise ConchError(refusal, connection.OPEN_ADMINISTRATIVELY_PROHIBITED)
        self.session = Session(self, self._identity, windowSize, maxPacket)
        return self.session

    def gotGlobalRequest(self, requestType: bytes, data: bytes) -> bool:
        return False


class Session(SSHChannel):
    """Conch refuses each request that has no method here."""

    name = b"session"
    conn: Any
    _log = QUIET

    def __init__(self, conn: Connection, identity: Identity, window: int, packet: int) -> None:
        super().__init__(remoteWindow=window, remoteMaxPacket=packet, conn=conn)
        self._transport, self._identity = conn.transport, identity
        self._terminal = Terminal()
        self._started = False
        self.player: Player | None = None

    def request_pty_req(self, data: bytes) -> bool:
        term, size = getNS(data)
        self._terminal.term = term[:MAX_VALUE].decode("ascii", "replace")
        return self.request_window_change(size)

    def request_window_change(self, data: bytes) -> bool:
        self._terminal.resize(*struct.unpack_from(">2L", data))
        if self.player is not None:
            self.player.resized()
        return True

    def request_env(self, data: bytes) -> bool:
        name, value = (word[:MAX_VALUE].decode("ascii", "replace") for word in getNS(data, 2)[:2])
        if name in VARIABLES:
            self._terminal.environ[name] = value
        return name in VARIABLES

    def request_shell(self, data: bytes) -> bool:
        return self._start(NEEDS_TERMINAL if self._terminal.term in ("", "dumb") else "")

    def request_exec(self, data: bytes) -> bool:
        """A plain refusal would leave the player with no word of what to do."""
        return self._start(ONLY_THE_GAME)

    def dataReceived(self, data: bytes) -> None:
        if self.player is not None:
            self._transport.note_activity()
            self.player.type(data)
            if len(self.player.unread) > MAX_UNREAD_BYTES:
                self._transport.abort()

    def eofReceived(self) -> None:
        if self.player is not None:
            self.player.quit()

    def closed(self) -> None:
        self.eofReceived()
        self._transport.close_soon()

    def _start(self, obstacle: str) -> bool:
        if self._started:
            return False
        self._started, transport = True, self._transport
        if obstacle:
            # The answer to the request has to go first.
            transport.house.gateway.reactor.callLater(0, self._end, 1, obstacle)
        else:
            transport.note_activity()
            peer = transport.transport.getPeer()
            self.player = Player(transport.house, self._identity, peer, self._terminal, self._show)
            self.player.finished.addCallback(lambda outcome: self._end(*outcome))
        return True

    def _show(self, data: bytes) -> None:
        if not self.localClosed:
            self.write(data)
            if len(self.buf) > MAX_UNSENT_BYTES:
                self._transport.abort()

    def _end(self, status: int, words: str) -> None:
        self.player = None
        if words:
            self._show(words.encode() + (b"\r\n" if self._terminal.term else b"\n"))
        self.conn.sendRequest(self, b"exit-status", struct.pack(">L", status))
        self.loseConnection()
        self._transport.close_soon()
