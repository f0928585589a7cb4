"""The application: which server the player is at, and how they come and go."""

from collections.abc import Callable

import urwid
from twisted.internet.defer import Deferred, DeferredLock
from twisted.python.failure import Failure

from marias.client.connection import distrust, news
from marias.client.connection.daily import DailyRequest
from marias.client.connection.session import ClientSession
from marias.client.connection.status import parting_words
from marias.client.connection.table_request import TableRequest
from marias.client.connection.target import ServerTarget, Unavailable
from marias.client.environment import ClientEnvironment
from marias.client.terminal.appearance import Appearance
from marias.client.terminal.dialogs.identity import identity_dialog
from marias.client.terminal.dialogs.notices import certificate_question, certificate_warning, notice
from marias.client.terminal.display import Display
from marias.client.terminal.pages.start import WaitPage
from marias.client.terminal.session_screen import SessionScreen
from marias.client.terminal.widgets.action import UserAction
from marias.games.message import Message
from marias.protocol.client import Entered
from marias.text.i18n import _


class App:
    """One player's client. Several can run in one process.

    `finished` fires once the screen is restored and the session closed: with parting words for
    the player, with `Unavailable` if the program cannot do what it was started for, or with the
    exception that ended it.
    """

    def __init__(self, screen: urwid.display.raw.Screen, environment: ClientEnvironment) -> None:
        self.environment = environment
        self.finished: Deferred[str] = Deferred()
        self.session_screen: SessionScreen | None = None
        self.appearance = Appearance(environment)
        self.display = Display(
            screen,
            environment.clock,
            self.appearance.look,
            self.quit,
            self.fail,
            environment.suspend,
        )
        self.window = self.display.window
        self.go_home: Callable[[], None] = self.quit
        """Shows what there is to do without a server."""
        self.ask_to_leave: Callable[[], None] = self.disconnect
        self.way_back: Callable[..., None] | None = None
        """Goes to the last server again, and takes a `request` as `enter` does."""
        self._quitting = False
        self._next_step: Callable[[], None] | None = None
        # A server of our own must have stopped before its data folder is opened again.
        self._in_turn = DeferredLock()

    @property
    def can_come_back(self) -> bool:
        """Over SSH no saved session outlasts the client, so it takes a key or an account."""
        return self.environment.ssh_key != "" or bool(
            self.session_screen and self.session_screen.session.registered
        )

    def enter(
        self,
        find_target: Callable[[], ServerTarget],
        name: str,
        password: str = "",
        request: TableRequest | DailyRequest | None = None,
        or_quit: bool = False,
    ) -> None:
        """Go to a server. A seat at the present one is kept for later."""

        def arrive() -> None:
            try:
                target = find_target()
            except Unavailable as error:
                self._turn_back(str(error), or_quit)
                return
            session = ClientSession(self.environment, target)
            self.way_back = lambda **more: self.enter(find_target, session.name, **more)
            self._attend(session, or_quit)
            if request:
                request.make(session)
            session.open(name, password)

        self._move_on(arrive, keep_seat=True)

    def disconnect(self, keep_seat: bool = False, why: str = "") -> None:
        score = (
            self.session_screen.final_score(why) if self.session_screen and not keep_seat else None
        )
        self._move_on(lambda: self.go_home(), keep_seat)
        if score or why:
            self.window.notify(score or notice(_("Disconnected"), why))

    def quit(self) -> None:
        """The player's seat is kept."""
        words = parting_words(self.session_screen.session) if self.session_screen else ""
        self._finish(words if self.can_come_back else "")

    def fail(self, error: Exception | Failure) -> None:
        self._finish(error if isinstance(error, Failure) else Failure(error))

    def _finish(self, outcome: str | Failure) -> None:
        if not self._quitting:
            self.display.stop()
            self.appearance.save_hand_order()
            self._move_on(lambda: self.finished.callback(outcome), self.can_come_back)
            self._quitting = True

    def _attend(self, session: ClientSession, or_quit: bool) -> None:
        def hear(message: Message) -> None:
            nonlocal or_quit
            match message:
                case Entered():
                    or_quit = False
                case news.NameRefused():
                    self._ask_name_again(session, message)
                case news.Distrusted(why, fingerprint) if fingerprint:
                    self._ask_trust(session, why, fingerprint, or_quit)
                case news.Distrusted(why) if not or_quit:
                    self.disconnect(keep_seat=True)
                    self.window.notify(certificate_warning(why))
                case news.Ended(why):
                    self._turn_back(why, or_quit)

        self.session_screen = SessionScreen(
            self.display,
            self.environment,
            session,
            self.appearance.preferences,
            lambda: self.ask_to_leave(),
        )
        session.listeners.append(hear)
        waiting = _("Connecting to {server}…").format(server=session.target.title)
        cancel = UserAction(_("Cancel"), lambda: self.disconnect(keep_seat=True), "Esc")
        self.window.show(WaitPage(_("Shuffling…") if session.target.solo else waiting, cancel))
        self.window.redraw()

    def _ask_name_again(self, session: ClientSession, refusal: news.NameRefused) -> None:
        def again(name: str, password: str) -> None:
            self.environment.settings.set(name=name)
            session.open(name, password)

        advice = _("Give its password, or another name.")
        text = f"{refusal.why} {advice if refusal.needs_password else _('Choose another name.')}"
        dialog = identity_dialog(
            self.window, session.target, text, session.name, again, refusal.needs_password
        )
        dialog.on_close = lambda: self.disconnect() if self.session_screen else None
        self.window.open(dialog)

    def _ask_trust(self, session: ClientSession, why: str, fingerprint: str, or_quit: bool) -> None:
        def decline() -> None:
            if self.session_screen and or_quit:
                self.fail(Unavailable(distrust.declined(session.target)))
            elif self.session_screen:
                self.disconnect(keep_seat=True)

        self.window.open(certificate_question(why, lambda: session.trust(fingerprint), decline))
        self.window.redraw()

    def _turn_back(self, why: str, or_quit: bool) -> None:
        if or_quit:
            self.fail(Unavailable(why))
        else:
            self.disconnect(why=why)

    def _move_on(self, step: Callable[[], None], keep_seat: bool) -> None:
        """Close the session and then take the step, unless the player has asked for another."""

        def take_step() -> None:
            if self._next_step is step:
                step()
                self.window.redraw()

        if self._quitting:
            return
        screen, self.session_screen, self._next_step = self.session_screen, None, step
        self.window.clear()
        if screen:
            self._in_turn.run(screen.session.close, keep_seat)
        self._in_turn.run(take_step).addErrback(self.fail)
