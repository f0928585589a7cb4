"""One run of the terminal client, from its launch to the release of all that it held."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.client.connection.target import ServerTarget
from marias.client.environment import ClientEnvironment
from marias.client.look.cells import to_ascii
from marias.client.settings.saved_sessions import SavedSession
from marias.client.terminal.app import App
from marias.client.terminal.launch import launch
from marias.frontends.gateway import HallGateway
from marias.frontends.ssh.hall_link import HallLink, ReportedSessions
from marias.frontends.ssh.screen import RemoteScreen, Terminal
from marias.frontends.ssh.turns import ClientClock, Turns
from marias.games.game import AnyGame
from marias.hall.login.login import Login
from marias.protocol.terms import Terms
from marias.text.i18n import Locale, _, language_of

SERVER = "marias"
KEYS_A_TURN, SECONDS_A_TURN = 32, 0.01
FAULT = "marias has run into a fault, which is in the server's log. Please connect again."


@dataclass(frozen=True)
class ClientServices:
    """What all players over SSH share."""

    gateway: HallGateway
    games: Mapping[str, AnyGame]
    turns: Turns

    @property
    def login(self) -> Login:
        return self.gateway.lines.hall.login


@dataclass(frozen=True)
class SshIdentity:
    """Only a token proves anything. The hall checks the rest, as for any other client."""

    name: str
    key: str = ""
    """The fingerprint of the key that got the token, or else of the first one offered."""
    token: str = ""
    password: str = ""


class RemoteClient:
    """`finished` fires with the exit status and a parting line, which may be empty."""

    _log = Logger()

    def __init__(
        self,
        services: ClientServices,
        identity: SshIdentity,
        peer: IAddress,
        terminal: Terminal,
        send: Callable[[bytes], None],
        charge: Callable[[Callable[[], None]], None],
    ) -> None:
        self.finished: Deferred[tuple[int, str]] = Deferred()
        self.unread = bytearray()
        self._services, self._identity, self._terminal = services, identity, terminal
        locale = Locale(language_of(terminal.environ), terminal.ascii_only)
        self._clock = ClientClock(services.turns, locale, self._fail, charge)
        self._link = HallLink(services.gateway, peer, self._clock)
        self._target = ServerTarget(SERVER, SERVER, self._link, confidential=True)
        self._screen = RemoteScreen(terminal, send)
        self._app: App | None = None
        self._clock.callLater(0, self._launch)

    def type(self, keys: bytes) -> None:
        if keys and not self.unread:
            self._clock.callLater(0, self._read)
        self.unread += keys

    def resized(self) -> None:
        self._clock.callLater(0, self._screen.resized)

    def quit(self) -> None:
        self._clock.callLater(0, lambda: self._app.quit() if self._app else None)

    def _launch(self) -> None:
        identity, saved_sessions = self._identity, ReportedSessions(self._keep_for_key)
        if identity.token:
            saved_sessions.put_aside(SavedSession(SERVER, SERVER, identity.name, identity.token))
        environment = ClientEnvironment(
            self._clock,
            self._services.games,
            saved_sessions=saved_sessions,
            ascii_terminal=self._terminal.ascii_only,
            default_name=identity.name,
            ssh_key=identity.key,
            terms=Terms,
        )
        self._app = launch(self._screen, environment, self._enter)
        self._app.finished.addBoth(self._finish)

    def _enter(self, app: App) -> None:
        app.enter(lambda: self._target, self._identity.name, self._identity.password)

    def _keep_for_key(self, token: str) -> None:
        if self._identity.key:
            self._services.login.keep_for_key(token, self._identity.key)

    def _read(self) -> None:
        keys = bytes(self.unread[:KEYS_A_TURN])
        del self.unread[:KEYS_A_TURN]
        if self.unread:
            self._clock.callLater(SECONDS_A_TURN, self._read)
        self._screen.take(keys)

    def _fail(self, failure: Failure) -> None:
        try:
            if self._app is not None:
                self._app.display.stop()
        finally:
            self._finish(failure)

    def _finish(self, outcome: str | Failure) -> None:
        if isinstance(outcome, Failure):
            self._log.failure("A fault in a client over SSH", outcome)
        if self.finished.called:
            return
        self._screen.flush()
        self._clock.stop()
        self._link.close()
        self._screen.close()
        self._services.turns.client_ended()
        if isinstance(outcome, Failure):
            self.finished.callback((1, FAULT))
        else:
            # The client's own parting words tell how to go on from a local terminal.
            words = outcome and _("Your seat is kept for a while. To go on, connect again.")
            self.finished.callback((0, to_ascii(words) if self._terminal.ascii_only else words))
