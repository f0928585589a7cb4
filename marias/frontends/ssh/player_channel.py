"""A player's session: one terminal with the game on it."""

from twisted.conch.ssh.common import getNS

from marias.frontends.ssh.channel import MAX_VALUE, SshSession
from marias.frontends.ssh.player import ClientServices, RemoteClient, SshIdentity
from marias.frontends.ssh.screen import VARIABLES, Terminal

MAX_UNREAD_BYTES = 2**16

NEEDS_TERMINAL = "marias needs a terminal that can move its cursor. Try ssh -t."
ONLY_THE_GAME = "marias runs no commands and serves no files. Connect without a command to play."


class PlayerSession(SshSession):
    def __init__(self, services: ClientServices, identity: SshIdentity) -> None:
        super().__init__()
        self._services, self._identity = services, identity
        self._terminal = Terminal()
        self.player: RemoteClient | None = None

    def begin(self, command: bytes | None) -> None:
        """A plain refusal would leave the player with no word of what to do."""
        if command is not None:
            self._part(1, ONLY_THE_GAME)
        elif not self.term or self.term == "dumb":
            self._part(1, NEEDS_TERMINAL)
        else:
            self._terminal.term, peer = self.term, self.link.transport.getPeer()
            self.player = RemoteClient(
                self._services,
                self._identity,
                peer,
                self._terminal,
                self.write,
                self.link.intake.charge,
            )
            self.player.finished.addCallback(lambda outcome: self._part(*outcome))

    def resized(self, columns: int, rows: int) -> None:
        self._terminal.resize(columns, rows)
        if self.player is not None:
            self.player.resized()

    def hang_up(self) -> None:
        """A running client first puts the player's terminal back in order."""
        if self.player is not None:
            self.player.quit()
        else:
            self.link.transport.loseConnection()

    def request_env(self, data: bytes) -> bool:
        name, value = (word[:MAX_VALUE].decode("ascii", "replace") for word in getNS(data, 2)[:2])
        if name in VARIABLES:
            self._terminal.environ[name] = value
        return name in VARIABLES

    def dataReceived(self, data: bytes) -> None:
        if self.player is not None:
            self.link.note_activity()
            self.player.type(data)
            if len(self.player.unread) > MAX_UNREAD_BYTES:
                self.link.abort()

    def eofReceived(self) -> None:
        if self.player is not None:
            self.player.quit()

    def closed(self) -> None:
        self.eofReceived()
        super().closed()

    def _part(self, status: int, words: str) -> None:
        self.player = None
        if words:
            self.write_text(f"{words}\n")
        self.end(status)
        self.link.close_soon()
