"""The plain client: which server the player is at, and how they come and go."""

from collections.abc import Callable, Iterable

from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure

from marias.client.connection import distrust, news
from marias.client.connection.daily import DailyRequest
from marias.client.connection.session import ClientSession
from marias.client.connection.status import parting_words, password_warning
from marias.client.connection.table_request import TableRequest
from marias.client.connection.target import ServerTarget, Unavailable
from marias.client.environment import ClientEnvironment
from marias.client.plain.console import Console, Streams, TypedCommand
from marias.client.plain.conversation import Conversation
from marias.client.plain.glossary import glossary_command
from marias.client.plain.prompts import Blank, MenuItem, Mistyped, NumberedMenu, plain_words
from marias.client.terminal.appearance import Appearance
from marias.games import Refusal
from marias.games.message import Message
from marias.protocol.content import checked_name
from marias.text.i18n import _


class PlainClient:
    """`finished` fires as that of the full-screen `App` does."""

    def __init__(self, streams: Streams, environment: ClientEnvironment) -> None:
        self.environment = environment
        self.appearance = Appearance(environment)
        self.finished: Deferred[str] = Deferred()
        self.console = Console(streams, environment.clock, environment.ascii_terminal, self.quit)
        self.go_home: Callable[[], None] = self.quit
        """Offers what there is to do without a server."""
        self.vocabulary: Callable[[], Iterable[TypedCommand]] = tuple
        """The commands that work without a server."""
        self._conversation: Conversation | None = None
        self._closing = self._quitting = False
        self.console.busy = lambda: (
            self._closing or bool(self._conversation and self._conversation.busy)
        )
        self.console.vocabulary = lambda: (
            *(self._conversation.vocabulary() if self._conversation else self.vocabulary()),
            glossary_command(self.console),
        )
        self.console.remind = lambda: (
            self._conversation.remind() if self._conversation else self.console.repeat()
        )

    def start(self, opening: Callable[["PlainClient"], object]) -> None:
        self.console.say(*self.appearance.faults(), _("Type help for the commands."))
        opening(self)
        self.console.start()

    def enter(
        self,
        find_target: Callable[[], ServerTarget],
        name: str,
        *,
        request: TableRequest | DailyRequest | None = None,
        or_quit: bool = False,
    ) -> None:
        def hear(message: Message) -> None:
            match message:
                case news.NameRefused(why, needs_password=False) if self.console.scripted:
                    # The script's next line was not meant as a name.
                    self.finish(Failure(Unavailable(why)))
                case news.NameRefused():
                    self._ask_name_again(session, message)
                    self.console.proceed()
                case news.Distrusted(why, fingerprint) if fingerprint and self.console.scripted:
                    self.finish(
                        Failure(Unavailable(f"{why}\n{distrust.way_to_trust(session.target)}"))
                    )
                case news.Distrusted(why, fingerprint) if fingerprint:
                    self._ask_trust(session, why, fingerprint, or_quit)
                case news.Ended(why):
                    self._turn_back(why, or_quit)

        try:
            session = ClientSession(self.environment, find_target())
        except Unavailable as error:
            self._turn_back(str(error), or_quit)
            return
        self.console.ask(None)
        self._conversation = Conversation(self.console, self.environment, session, self.appearance)
        session.listeners.append(hear)
        if request:
            request.make(session)
        session.open(name)

    def ask_name(self, then: Callable[[str], object]) -> None:
        def take(typed: str) -> None:
            try:
                name = checked_name(typed or self.environment.player_name)
            except Refusal as refusal:
                raise Mistyped(news.explained(str(refusal))) from None
            self.environment.settings.set(name=name)
            self.console.ask(None)
            then(name)

        question = _("What is your name? Enter alone means {name}.").format(
            name=self.environment.player_name
        )
        self.console.ask(Blank(question, take))

    def quit(self) -> None:
        """The player's seat is kept."""
        self.finish(parting_words(self._conversation.session) if self._conversation else "")

    def finish(self, outcome: str | Failure) -> None:
        if not self._quitting:
            self._quitting = True
            self._close().addBoth(lambda _: self.finished.callback(outcome))

    def _close(self) -> Deferred[object]:
        conversation, self._conversation, self._closing = self._conversation, None, True
        self.console.ask(None)
        return conversation.session.close(keep_seat=True) if conversation else succeed(None)

    def _turn_back(self, why: str, or_quit: bool) -> None:
        def go_home(_closed: object) -> None:
            if not self._quitting:
                self._closing = False
                self.go_home()
                self.console.proceed()

        if or_quit:
            self.finish(Failure(Unavailable(why)))
        else:
            self.console.say(*why.splitlines())
            self._close().addCallback(go_home)

    def _ask_trust(self, session: ClientSession, why: str, fingerprint: str, or_quit: bool) -> None:
        def take(typed: str) -> None:
            self.console.ask(None)
            if plain_words(typed) in ("yes", plain_words(_("yes"))):
                session.trust(fingerprint)
            else:
                self._turn_back(distrust.declined(session.target), or_quit)

        self.console.say(*why.splitlines())
        self.console.ask(Blank(_("Type yes to trust it from now on. Enter alone means no."), take))

    def _ask_name_again(self, session: ClientSession, refusal: news.NameRefused) -> None:
        def log_in(password: str) -> None:
            self.console.ask(None)
            session.open(session.name, password)

        def ask_password() -> None:
            self.console.ask(Blank(_("Type the password."), log_in, secret=True))

        self.console.say(refusal.why)
        if not refusal.needs_password:
            self.ask_name(session.open)
            return
        if not session.target.confidential:
            self.console.say(password_warning(session.target))
        options = [
            MenuItem(_("Another name"), lambda: self.ask_name(session.open)),
            MenuItem(_("Log in"), ask_password),
        ]
        self.console.ask(NumberedMenu(_("Give its password, or another name."), options))
