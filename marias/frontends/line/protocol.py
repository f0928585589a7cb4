"""One connection's state machine: whom it admits, and which commands it carries out."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from twisted.internet.defer import ensureDeferred
from twisted.internet.protocol import connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.frontends.line.connection import LineConnection
from marias.frontends.line.dispatch import ROWS, Caller
from marias.frontends.line.outbox import Flusher
from marias.frontends.line.reading import read_command
from marias.frontends.line.refusing import words_for
from marias.frontends.line.states import HELLO_FIRST, REFUSES, ConnectionState
from marias.frontends.line.throttle import FLOOD, Throttle
from marias.frontends.net import sockets
from marias.games import Event, Refusal, Rule
from marias.hall.hall import Hall
from marias.hall.limits.addresses import household_of
from marias.hall.limits.shares import Shares
from marias.hall.players.session import Dismissal, Session
from marias.protocol import commands, replies
from marias.protocol.grammar import render

NAMING_SECONDS = 300
RESUMING_SECONDS = 10
PROXY_SECONDS = 1
"""When a silent connection behind the PROXY protocol is counted under its address."""
SILENCE_SECONDS = 90
"""How long a client that has shown that it pings may be silent."""

TOO_LONG = Rule("tooLong", "a line has at most 1024 bytes")
FULL = Rule("full", "the server is full")
CROWDED = Rule("crowded", "too many connections come from your address")
TOO_SLOW = Rule("tooSlow", "you took too long")
FAULT = Rule("fault", "the server failed to carry that out")


class AllConnections(Protocol):
    """What a connection needs of its factory."""

    hall: Hall
    flusher: Flusher
    shares: Shares
    throttle: Throttle
    refusals: Counter[str]

    def count_in_total(self, connection: "LineProtocol") -> bool: ...
    def count_at_address(self, connection: "LineProtocol") -> bool: ...
    def lets_try_resuming(self, connection: "LineProtocol") -> bool: ...
    def closed(self, connection: "LineProtocol") -> None: ...
    def lost(self, connection: "LineProtocol") -> None: ...


class LineProtocol(LineConnection):
    _log = Logger()

    def __init__(self, front: AllConnections) -> None:
        super().__init__(front.hall.clock, front.flusher)
        self._front, self._hall = front, front.hall
        self.session: Session | None = None
        self.classic = True
        self.pings = False
        self.address = ""
        self.household: str | None = None
        self.device_hash: str | None = None
        self._over_limit: Rule | None = None

    @property
    def state(self) -> ConnectionState:
        session = self.session
        if self.closed:
            return ConnectionState.CLOSED
        if session is None:
            if self._over_limit:
                return ConnectionState.RESUMING
            return ConnectionState.GREETING if self.classic else ConnectionState.NAMING
        if session.table_id is None:
            return ConnectionState.LOBBY
        return ConnectionState.WATCHING if session.watching else ConnectionState.SEATED

    def connectionMade(self) -> None:
        super().connectionMade()
        has_room = self._front.count_in_total(self)
        self.setTimeout(NAMING_SECONDS)
        if sockets.is_proxied(self.transport):
            self._hall.clock.callLater(PROXY_SECONDS, self._locate_if_named_by_proxy)
        else:
            self._locate()
        if not has_room:
            self._hold_back(FULL)
        if self._hall.closing:
            self.turn_away()
        if not self.closed:
            self.tell(replies.Accepted())

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        self._front.lost(self)

    def on_closed(self) -> None:
        self._front.closed(self)
        session, self.session = self.session, None
        if session is not None and not self._hall.closing:
            self._hall.sessions.detach(session)

    def timed_out(self) -> None:
        self._refuse(Refusal(TOO_SLOW))
        self.close()

    def turn_away(self) -> None:
        """A client that has not said hello may be waiting for its greeting, so that goes first."""
        if self._over_limit is not None:
            self._front.refusals[self._over_limit.code] += 1
        why = list(words_for(Refusal(CROWDED))) if self._over_limit is CROWDED else []
        for event in [replies.Refused(), *why] if self.classic else [*why, replies.Refused()]:
            self.tell(event)
        self.close()

    def lineLengthExceeded(self, line: bytes) -> None:
        self._refuse(Refusal(TOO_LONG))
        self.close()

    def lineReceived(self, line: bytes) -> None:
        if not self.address:
            self._locate()
        if not self._hall.closing:
            super().lineReceived(line)

    def must_wait(self, then: Callable[[], None]) -> bool:
        return self._front.shares.must_wait(self.household, then)

    def take_line(self, line: bytes) -> None:
        self._front.shares.run(self.household, self._obey, line)
        self._watch_for_silence()

    def tell(self, event: Event) -> None:
        if event.classic or not self.classic:
            self.send(render(event))

    def _obey(self, line: bytes) -> None:
        command = None
        try:
            if (command := read_command(line)) is not None:
                self._carry_out(command)
                return
        except Refusal as refusal:
            self._refuse(refusal, command)
        except Exception:
            self._failed(Failure(), command)
        if not self.closed and not self._front.throttle.tolerates_waste(self, command):
            self._refuse(Refusal(FLOOD))
            self.close()

    def _carry_out(self, command: commands.Command) -> None:
        state, row = self.state, ROWS[type(command)]
        self._front.throttle.check(self, row.cost, self._hall.quotas)
        needs_hello = self.classic and not command.classic
        if state not in row.states:
            if state is ConnectionState.RESUMING:
                self.turn_away()
                return
            raise Refusal(HELLO_FIRST if needs_hello else REFUSES[state])
        if needs_hello and not isinstance(command, commands.Hello):
            raise Refusal(HELLO_FIRST)
        if (work := row.handler(Caller(self._hall, self), command)) is not None:
            reply = ensureDeferred(work).addBoth(self._finished, command)
            (self.stay_open_for if row.answered_later else self.wait_for)(reply)

    def _finished(self, outcome: object, command: commands.Command) -> None:
        if isinstance(outcome, Failure):
            self._failed(outcome, command)
        if not ROWS[type(command)].answered_later:
            self._watch_for_silence()

    def _failed(self, why: Failure, command: commands.Command | None) -> None:
        if isinstance(why.value, Refusal):
            self._refuse(why.value, command)
        else:
            self._log.failure("A fault in {form}", why, form=command.form if command else "a line")
            self._refuse(Refusal(FAULT), command)

    def _refuse(self, refusal: Refusal, command: commands.Command | None = None) -> None:
        self._front.refusals[refusal.rule.code] += 1
        if isinstance(refusal, Dismissal):
            self.tell(refusal.last_words(self.classic))
            self.close()
        else:
            table = self._hall.lobby.table_of(self.session) if self.session else None
            for event in words_for(refusal, command, self.session, table):
                self.tell(event)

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
                self.setTimeout(RESUMING_SECONDS)
            else:
                self.turn_away()

    def _watch_for_silence(self) -> None:
        """Once there is a name, only a client that pings has to keep talking."""
        if self.session is not None:
            self.setTimeout(SILENCE_SECONDS if self.pings else None)
