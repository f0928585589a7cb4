"""What a connection may ask for once it is in: one session, and no forwarding of any kind."""

import struct
from collections.abc import Callable
from typing import Any, Protocol

from twisted.conch.error import ConchError
from twisted.conch.ssh import connection
from twisted.conch.ssh.channel import SSHChannel
from twisted.conch.ssh.common import getNS
from twisted.python.failure import Failure

from marias.frontends.net.backlog import Backlog
from marias.frontends.net.intake import Intake
from marias.frontends.ssh.internals import Unlogged

MAX_VALUE = 64
SMALLEST_PACKET = 1024


class SshPeer(Protocol):
    """What a log-in and a session may use of their connection."""

    address: str
    factory: Any
    transport: Any
    service: Any
    sessionID: Any
    intake: Intake
    channel_backlog: Backlog

    def sendPacket(self, messageType: int, payload: bytes) -> None: ...
    def sendDisconnect(self, reason: int, desc: bytes) -> None: ...
    def sendUnimplemented(self) -> None: ...
    def setService(self, service: Any) -> None: ...
    def note_activity(self) -> None: ...
    def close_soon(self) -> None: ...
    def give_up(self, why: Failure) -> None: ...
    def abort(self) -> None: ...


class SshConnection(Unlogged, connection.SSHConnection):
    transport: SshPeer  # type: ignore[assignment]

    def __init__(self, new_session: Callable[[], "SshSession"]) -> None:
        super().__init__()
        self._new_session = new_session
        self.session: SshSession | None = None

    def getChannel(
        self, channelType: bytes, windowSize: int, maxPacket: int, data: bytes
    ) -> "SshSession":
        if channelType != b"session" or self.session is not None or maxPacket < SMALLEST_PACKET:
            refusal = "marias offers one session a connection, and nothing else"
            raise ConchError(refusal, connection.OPEN_ADMINISTRATIVELY_PROHIBITED)
        self.session = session = self._new_session()
        session.conn, session.link = self, self.transport
        session.remoteWindowLeft, session.remoteMaxPacket = windowSize, maxPacket
        return session

    def gotGlobalRequest(self, requestType: bytes, data: bytes) -> bool:
        return False


class SshSession(Unlogged, SSHChannel):
    """Conch refuses each request that has no method here or in the subclass."""

    name = b"session"
    conn: Any
    link: SshPeer

    def __init__(self) -> None:
        super().__init__()
        self.term: str | None = None
        """The kind of the peer's terminal, if it has one."""
        self._has_begun = self.has_ended = False

    def begin(self, command: bytes | None) -> None:
        """Without a command, the peer asks for a shell."""
        raise NotImplementedError

    def resized(self, columns: int, rows: int) -> None:
        raise NotImplementedError

    def hang_up(self) -> None:
        """Wind up, since the server stops or the peer has been idle for too long."""
        raise NotImplementedError

    def request_pty_req(self, data: bytes) -> bool:
        term, size = getNS(data)
        self.term = term[:MAX_VALUE].decode("ascii", "replace")
        return self.request_window_change(size)

    def request_window_change(self, data: bytes) -> bool:
        self.resized(*struct.unpack_from(">2L", data))
        return True

    def request_shell(self, data: bytes) -> bool:
        return self._begin_once(None)

    def request_exec(self, data: bytes) -> bool:
        return self._begin_once(getNS(data)[0])

    def closed(self) -> None:
        self.link.close_soon()

    def write(self, data: bytes) -> None:
        if not self.localClosed:
            super().write(data)
            self.link.channel_backlog.resize(len(self.buf))

    def write_text(self, text: str) -> None:
        self.write((text if self.term is None else text.replace("\n", "\r\n")).encode())

    def end(self, status: int) -> None:
        if not self.has_ended:
            self.has_ended = True
            # The answer to the request that began the session has to go first.
            self.link.factory.clock.callLater(0, self._close, status)

    def _begin_once(self, command: bytes | None) -> bool:
        if self._has_begun:
            return False
        self._has_begun = True
        self.link.note_activity()
        self.begin(command)
        return True

    def _close(self, status: int) -> None:
        self.conn.sendRequest(self, b"exit-status", struct.pack(">L", status))
        self.loseConnection()
