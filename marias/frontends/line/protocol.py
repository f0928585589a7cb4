"""One connection: it reads lines, keeps to the state table, and words every refusal."""

from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred, ensureDeferred
from twisted.internet.interfaces import IDelayedCall, IHalfCloseableProtocol
from twisted.internet.protocol import connectionDone
from twisted.logger import Logger
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from marias import __version__
from marias.frontends.line import sockets
from marias.frontends.line.dispatch import ANSWERED_LATER, HANDLERS, Caller, Work
from marias.frontends.line.outbox import Outbox
from marias.frontends.line.reading import read_command
from marias.frontends.line.states import ACCEPTS, HELLO_FIRST, REFUSES, State
from marias.games import Event, Refusal, Rule, Text
from marias.hall.pause import PAUSES
from marias.hall.reception import NAME_REGISTERED, NAME_TAKEN
from marias.hall.session import Dismissal, Session
from marias.wire import commands, replies, table
from marias.wire.grammar import render
from marias.wire.text import DIALECT, MAX_CLIENT_LINE

if TYPE_CHECKING:
    from marias.frontends.line.factory import LineFactory

NAMING_SECONDS = 300
RESUMING_SECONDS = 10
SILENCE_SECONDS = 90
"""How long a client that has shown that it pings may be silent."""
CLOSING_SECONDS = 2
"""How long a peer may take to read its last lines."""

TOO_LONG = Rule("tooLong", "a line has at most 1024 bytes")
TOO_FAST = Rule("tooFast", "you are sending too fast")
TOO_SLOW = Rule("tooSlow", "you took too long")
OLD_DIALECT = Rule("oldDialect", "serv hello is for dialect 2 and later")
FAULT = Rule("fault", "the server failed to carry that out")


@implementer(IHalfCloseableProtocol)
class LineProtocol(LineReceiver):
    delimiter = b"\n"
    MAX_LENGTH = MAX_CLIENT_LINE + len(b"\r")
    transport: Any
    _log = Logger()

    def __init__(self, front: "LineFactory") -> None:
        self._front, self._hall = front, front.hall
        self.session: Session | None = None
        self.classic = True
        self.closed = False
        self.address, self.local = "", False
        self._over_limit = False
        self._working = False
        self._next_line: bytes | None = None
        self._pings = False
        self._said_all = False
        self._deadline: IDelayedCall | None = None

    @property
    def state(self) -> State:
        session = self.session
        if self.closed:
            return State.CLOSED
        if session is None:
            if self._over_limit:
                return State.RESUMING
            return State.GREETING if self.classic else State.NAMING
        if session.table is None:
            return State.LOBBY
        return State.WATCHING if session.watching else State.SEATED

    def connectionMade(self) -> None:
        sockets.tune(self.transport)
        self._outbox = Outbox(self.transport, self._front.postman)
        self.send = self._outbox.send
        self._over_limit = self._front.is_full
        turned_away = self._over_limit and not self._front.may_be_resuming()
        self._front.connected(self)
        if turned_away or self._hall.closing:
            self._turn_away()
        else:
            self._tell(replies.Accepted())
            self._wait_at_most(RESUMING_SECONDS if self._over_limit else NAMING_SECONDS)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._outbox.discard()
        self._part()
        self._wait_at_most(None)
        self._front.lost(self)

    def readConnectionLost(self) -> None:
        """A script may stop writing and still wait for its last reply."""
        self._said_all = True
        if not self._working:
            self.close()

    def writeConnectionLost(self) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed:
            self._outbox.close()
            self._part()
            self._wait_at_most(CLOSING_SECONDS)
            self.transport.loseConnection()

    def lineLengthExceeded(self, line: bytes) -> None:
        self._refuse(Refusal(TOO_LONG))
        self.close()

    def lineReceived(self, line: bytes) -> None:
        if self.closed or self._hall.closing:
            return
        if not self.address:
            # Behind the PROXY protocol, the peer is known only once it has spoken.
            self.address, self.local = sockets.origin(self.transport)
        if self._working:
            # Replies keep the order of their commands, even when one waits for the disk.
            self._next_line = line
            self.pauseProducing()
            return
        if len(line := line.removesuffix(b"\r")) > MAX_CLIENT_LINE:
            self.lineLengthExceeded(line)
            return
        if self._pings and self.session is not None:
            self._wait_at_most(SILENCE_SECONDS)
        command = None
        try:
            if (command := read_command(line)) is not None:
                self._follow(self._carry_out(command), command)
        except Refusal as refusal:
            self._refuse(refusal, command)

    def _carry_out(self, command: commands.Command) -> Work:
        state, kind = self.state, type(command)
        if kind not in ACCEPTS[state]:
            if state is State.RESUMING:
                self._turn_away()
                return None
            raise Refusal(HELLO_FIRST if self.classic and not kind.classic else REFUSES[state])
        if self.classic and not kind.classic and kind is not commands.Hello:
            raise Refusal(HELLO_FIRST)
        if kind is not commands.Move and not self._front.allows_line(self):
            raise Refusal(TOO_FAST)
        if self.session is not None and kind in HANDLERS:
            return HANDLERS[kind](Caller(self._hall, self, self.session), command)
        return self._handshake(command)

    def _handshake(self, command: commands.Command) -> Work:
        reception = self._hall.reception
        match command:
            case commands.Hello(dialect):
                if dialect < DIALECT:
                    raise Refusal(OLD_DIALECT)
                self.classic = False
                self._tell(replies.Greeting(DIALECT, f"marias/{__version__}"))
            case commands.Ping():
                self._pings = True
                self._tell(replies.Pong())
                self._watch_for_silence()
            case commands.NewClient(name) | commands.ChangeName(name):
                return reception.take_name(self, name or "")
            case commands.LogIn(name, password):
                return reception.log_in(self, name, password)
            case commands.Resume(token):
                return reception.resume(self, token)
        return None

    def _follow(self, work: Work, command: commands.Command) -> None:
        if work is not None:
            deferred = work if isinstance(work, Deferred) else ensureDeferred(work)
            if type(command) in ANSWERED_LATER:
                deferred.addErrback(self._failed, command)
            else:
                self._working = True
                deferred.addBoth(self._finished, command)

    def _failed(self, why: Failure, command: commands.Command) -> None:
        if isinstance(why.value, Refusal):
            self._refuse(why.value, command)
        else:
            self._log.failure("A fault in {form}", why, form=command.form)
            self._refuse(Refusal(FAULT))

    def _finished(self, outcome: Failure | None, command: commands.Command) -> None:
        if outcome is not None:
            self._failed(outcome, command)
        if not isinstance(command, commands.Move):
            self._watch_for_silence()
        self._working = False
        if (line := self._next_line) is not None:
            self._next_line = None
            self.lineReceived(line)
            if not self.closed:
                self.resumeProducing()
        elif self._said_all:
            self.close()

    def _refuse(self, refusal: Refusal, command: commands.Command | None = None) -> None:
        if isinstance(refusal, Dismissal):
            self._tell(refusal.last_words(self.classic))
            self.close()
            return
        rule = refusal.rule
        self._tell(replies.Why(rule.code, Text(rule.text)))
        if rule.about_card:
            self._tell(table.BadCard())
        elif rule not in (NAME_TAKEN, NAME_REGISTERED) or isinstance(command, commands.LogIn):
            self._tell(replies.BadCommand(Text(str(refusal))))
        session = self.session
        if isinstance(command, commands.NewClient | commands.ChangeName) and session is None:
            self._tell(replies.NameNeeded())
        question = session.table.stage.question_for(session) if session and session.table else None
        if isinstance(command, commands.Move) and question and rule not in PAUSES:
            self._tell(table.Repeat(question.word))

    def _tell(self, event: Event) -> None:
        if event.classic or not self.classic:
            self.send(render(event))

    def _turn_away(self) -> None:
        self._tell(replies.Refused())
        self.close()

    def _part(self) -> None:
        self.closed = True
        self._front.closed(self)
        session, self.session = self.session, None
        if session is not None and not self._hall.closing:
            self._hall.sessions.detach(session)

    def _watch_for_silence(self) -> None:
        """Once there is a name, only a client that pings has to keep talking."""
        if self.session is not None:
            self._wait_at_most(SILENCE_SECONDS if self._pings else None)

    def _wait_at_most(self, seconds: float | None) -> None:
        running = self._deadline if self._deadline and self._deadline.active() else None
        if seconds is None:
            if running:
                running.cancel()
        elif running:
            running.reset(seconds)
        else:
            self._deadline = self._hall.clock.callLater(seconds, self._time_out)

    def _time_out(self) -> None:
        if self.closed:
            self.transport.abortConnection()
        else:
            self._refuse(Refusal(TOO_SLOW))
            self.close()
