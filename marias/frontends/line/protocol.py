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
from marias.frontends.line.dispatch import ANSWERED_LATER, HANDLERS, Caller, Work
from marias.frontends.line.outbox import Outbox
from marias.frontends.line.reading import read_command
from marias.frontends.line.refusing import words_for
from marias.frontends.line.states import ACCEPTS, HELLO_FIRST, REFUSES, ConnectionState
from marias.frontends.line.throttle import FLOOD
from marias.frontends.net import sockets
from marias.games import Event, Refusal, Rule
from marias.hall.limits.addresses import household_of
from marias.hall.players.session import Dismissal, Session
from marias.protocol import commands, replies
from marias.protocol.content import DIALECT, MAX_CLIENT_LINE
from marias.protocol.grammar import render

if TYPE_CHECKING:
    from marias.frontends.line.factory import LineFactory

NAMING_SECONDS = 300
RESUMING_SECONDS = 10
PROXY_SECONDS = 1
"""When a silent connection behind the PROXY protocol is counted under its address."""
SILENCE_SECONDS = 90
"""How long a client that has shown that it pings may be silent."""
CLOSING_SECONDS = 2
"""How long a peer may take to read its last lines."""
CATCHING_UP_SECONDS = 2

TOO_LONG = Rule("tooLong", "a line has at most 1024 bytes")
FULL = Rule("full", "the server is full")
CROWDED = Rule("crowded", "too many connections come from your address")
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
        self.address = ""
        self.household: str | None = None
        self.device_hash: str | None = None
        self._over_limit: Rule | None = None
        self._working = False
        self._next_line: bytes | None = None
        self._pings = False
        self._said_all = False
        self._owed_replies = 0
        self._deadline: IDelayedCall | None = None

    @property
    def state(self) -> ConnectionState:
        session = self.session
        if self.closed:
            return ConnectionState.CLOSED
        if session is None:
            if self._over_limit:
                return ConnectionState.RESUMING
            return ConnectionState.GREETING if self.classic else ConnectionState.NAMING
        if session.table is None:
            return ConnectionState.LOBBY
        return ConnectionState.WATCHING if session.watching else ConnectionState.SEATED

    def connectionMade(self) -> None:
        sockets.tune(self.transport)
        self._outbox = Outbox(self.transport, self._front.flusher)
        self.send = self._outbox.send
        is_full = self._front.is_full
        self._front.connected(self)
        self._wait_at_most(NAMING_SECONDS)
        if sockets.is_proxied(self.transport):
            self._hall.clock.callLater(PROXY_SECONDS, self._locate_if_named_by_proxy)
        else:
            self._locate()
        if is_full:
            self._hold_back(FULL)
        if self._hall.closing:
            self.turn_away()
        if not self.closed:
            self._tell(replies.Accepted())

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._outbox.discard()
        self._part()
        self._wait_at_most(None)
        self._front.lost(self)

    def readConnectionLost(self) -> None:
        """A script may stop writing and still wait for its last reply."""
        self._said_all = True
        self._close_if_all_is_answered()

    def writeConnectionLost(self) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed:
            self._outbox.close()
            self._part()
            self._wait_at_most(CLOSING_SECONDS)
            self.transport.loseConnection()

    def turn_away(self) -> None:
        """A client that has not said hello may be waiting for its greeting, so that goes first."""
        if self._over_limit is not None:
            self._front.refusals[self._over_limit.code] += 1
        why = list(words_for(Refusal(CROWDED))) if self._over_limit is CROWDED else []
        for event in [replies.Refused(), *why] if self.classic else [*why, replies.Refused()]:
            self._tell(event)
        self.close()

    def lineLengthExceeded(self, line: bytes) -> None:
        self._refuse(Refusal(TOO_LONG))
        self.close()

    def lineReceived(self, line: bytes) -> None:
        if not self.address:
            self._locate()
        if self.closed or self._hall.closing:
            return
        if not self._working and self._front.shares.must_wait(self.household, self._go_on):
            self._working = True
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
        self._front.shares.run(self.household, self._obey, line)

    def _obey(self, line: bytes) -> None:
        command = None
        try:
            command = read_command(line)
            if type(command) is commands.Move and commands.Move in ACCEPTS[self.state]:
                self._move(command.answer or "")
                return
            if command is not None:
                self._follow(self._carry_out(command), command)
                return
        except Refusal as refusal:
            self._refuse(refusal, command)
        except Exception:
            self._failed(Failure(), command)
        if not self.closed and not self._front.throttle.tolerates_waste(self, command):
            self._refuse(Refusal(FLOOD))
            self.close()

    def _locate(self) -> None:
        self.address, is_local = sockets.origin(self.transport)
        if not (is_local or self.closed):
            self.household = household_of(self.address)
            if not self._front.count_at_address(self):
                self._hold_back(CROWDED)

    def _locate_if_named_by_proxy(self) -> None:
        if not (self.address or self.closed):
            transport = self.transport
            if transport.getPeer() != sockets.innermost(transport).getPeer():
                self._locate()

    def _hold_back(self, limit: Rule) -> None:
        if self._over_limit is None:
            self._over_limit = limit
            if self._front.lets_try_resuming(self):
                self._wait_at_most(RESUMING_SECONDS)
            else:
                self.turn_away()

    def _move(self, answer: str) -> None:
        session = self.session
        assert session is not None
        assert session.table is not None
        session.table.answer(session, answer, self._go_on)
        self._working = True

    def _carry_out(self, command: commands.Command) -> Work:
        state, kind = self.state, type(command)
        if kind is not commands.Move:
            self._front.throttle.check(self, kind, self._hall.quotas)
        if kind not in ACCEPTS[state]:
            if state is ConnectionState.RESUMING:
                self.turn_away()
                return None
            raise Refusal(HELLO_FIRST if self.classic and not kind.classic else REFUSES[state])
        if self.classic and not kind.classic and kind is not commands.Hello:
            raise Refusal(HELLO_FIRST)
        if self.session is not None and kind in HANDLERS:
            return HANDLERS[kind](Caller(self._hall, self, self.session), command)
        return self._handshake(command)

    def _handshake(self, command: commands.Command) -> Work:
        login = self._hall.login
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
            case commands.NameDevice(key):
                login.note_device(self, key)
            case commands.NewClient(name) | commands.ChangeName(name):
                return login.take_name(self, name or "")
            case commands.LogIn(name, password):
                return login.log_in(self, name, password)
            case commands.Resume(token):
                return login.resume(self, token)
        return None

    def _follow(self, work: Work, command: commands.Command) -> None:
        if work is not None:
            deferred = work if isinstance(work, Deferred) else ensureDeferred(work)
            if type(command) in ANSWERED_LATER:
                self._owed_replies += 1
                deferred.addErrback(self._failed, command).addBoth(self._answered_later)
            else:
                self._working = True
                deferred.addBoth(self._finished, command)

    def _failed(self, why: Failure, command: commands.Command | None) -> None:
        if isinstance(why.value, Refusal):
            self._refuse(why.value, command)
        else:
            self._log.failure("A fault in {form}", why, form=command.form if command else "a line")
            self._refuse(Refusal(FAULT), command)

    def _finished(self, outcome: Failure | None, command: commands.Command) -> None:
        if outcome is not None:
            self._failed(outcome, command)
        self._watch_for_silence()
        self._go_on()

    def _go_on(self) -> None:
        self._working = False
        if (line := self._next_line) is not None:
            self._next_line = None
            self.lineReceived(line)
            if not self.closed and self._next_line is None:
                self.resumeProducing()
        self._close_if_all_is_answered()

    def _answered_later(self, _: object) -> None:
        self._owed_replies -= 1
        self._close_if_all_is_answered()

    def _close_if_all_is_answered(self) -> None:
        if self._said_all and not (self._working or self._owed_replies):
            self.close()

    def _refuse(self, refusal: Refusal, command: commands.Command | None = None) -> None:
        self._front.refusals[refusal.rule.code] += 1
        if isinstance(refusal, Dismissal):
            self._tell(refusal.last_words(self.classic))
            self.close()
        else:
            for event in words_for(refusal, command, self.session):
                self._tell(event)

    def _tell(self, event: Event) -> None:
        if event.classic or not self.classic:
            self.send(render(event))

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
            self._deadline = None
            if running:
                running.cancel()
        elif running:
            running.reset(seconds)
        else:
            self._deadline = self._hall.clock.callLater(seconds, self._time_out)

    def _time_out(self) -> None:
        if self.closed:
            self.transport.abortConnection()
        elif self._deadline and self._hall.clock.seconds() - self._deadline.getTime() > 1:
            # The server has stalled, and timers run before what came meanwhile is read.
            self._wait_at_most(CATCHING_UP_SECONDS)
        else:
            self._refuse(Refusal(TOO_SLOW))
            self.close()
