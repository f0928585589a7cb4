"""A client's side of dialect 2, without any I/O: lines in, events and lines out.

The terminal, plain mode and the bot kit all run this. They own the socket, the clock and the
words. Each method returns a list of events, to be handled from first to last. A `Send` among them
is a line to write, and every reply of the server is an event too.

A connection begins with a handshake. The server accepts it, both sides say hello, and the client
introduces itself: with a token if it has one, or else with a name. `_TRANSITIONS` is all of that.
A client outlasts its connections, so when a server accepts it again, it resumes.

A reply can be any number of lines, and has no mark of its own for its end. But the server answers
commands in turn, so the reply is over when a ping that was sent after the command has its pong.
A refusal does not say what it refuses. It is taken to be about the last thing that was sent, and
for that reason only one request is on the wire at a time.
"""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from marias.games import Event, Refusal, Text
from marias.games.game import AnyGame
from marias.games.message import Message
from marias.protocol import commands, replies
from marias.protocol.coach import COACH_REPLIES
from marias.protocol.content import DIALECT, MAX_NAME, Password
from marias.protocol.daily import DAILY_REPLIES
from marias.protocol.grammar import Grammar, render
from marias.protocol.table_model import TableModel
from marias.protocol.tournament import TOURNAMENT_REPLIES
from marias.protocol.tournament_model import Tournaments

MAX_REPLIES = 10_000
"""The lines that are kept of one request's reply."""
PING = render(commands.Ping())

REPLY_GRAMMAR: Grammar[replies.Reply] = Grammar(
    (*replies.REPLIES, *COACH_REPLIES, *TOURNAMENT_REPLIES, *DAILY_REPLIES)
)
_TABLE_WORDS = ("table", "game", "ginf", "info", "fair")


class ClientPhase(Enum):
    OFFLINE = auto()
    GREETING = auto()
    NAMING = auto()
    ONLINE = auto()


@dataclass(frozen=True, eq=False)
class Request:
    command: commands.Command
    last: type[replies.Reply] | None = None
    """A reply that ends it instead of a pong. The coach needs one: a pong may overtake it."""


class Send(Message):
    line: str


class Entered(Message):
    """The server knows the player. A resumed table has been told in full before this."""

    resumed: bool
    again: bool
    """Whether this client has been in before."""


class HelloRefused(Message):
    """`Client.why` has the reason, unless the server speaks only the classic dialect."""


class TurnedAway(Message):
    """The introduction is refused. `Client.introduce` tries again on the same connection."""

    code: str
    why: str
    wants_name: bool = False


class SeatExpired(Message):
    """The server no longer knows the token, so the player enters afresh."""


class TableLine(Message):
    """A line of the table, or the refusal of a move. `event` is what the model made of it."""

    line: str
    event: Event | None = None


class Answered(Message):
    request: Request
    lines: list[replies.Reply]


class CommandRefused(Message):
    """`request` is `None` for a command whose outcome nobody waits for."""

    request: Request | None
    why: str


Events = list[Message]


class Client:
    """A `hasty` one, as a bot is, introduces itself without waiting for the server's hello, and
    is in as soon as it has a token. That is safe only without a password.
    """

    def __init__(self, games: Mapping[str, AnyGame], hasty: bool = False) -> None:
        self._games, self._hasty = games, hasty
        self.phase = ClientPhase.OFFLINE
        self.name = self.token = self.device_key = ""
        self.password: Password | None = None
        self.entered = self.registered = False
        self.table: TableModel | None = None
        self.tournaments = Tournaments()
        self.why: replies.Why | None = None
        """The server's reason for the refusal at hand."""
        self._table_told = False
        self._requests: deque[Request] = deque()
        self._reply: list[replies.Reply] = []
        self._pings = self._pongs = self._closing_pong = 0
        self._last_sent: Request | str = ""

    @property
    def online(self) -> bool:
        return self.phase is ClientPhase.ONLINE

    @property
    def awaits_pong(self) -> bool:
        return self._pongs < self._pings

    @property
    def request(self) -> Request | None:
        """The one on the wire."""
        return self._requests[0] if self._requests else None

    def write(self, line: str) -> Events:
        self._last_sent = line
        return self.write_aside(line)

    def write_aside(self, line: str) -> Events:
        """For what the player did not ask for, so that no refusal is taken to be about it."""
        self._pings += line == PING
        return [Send(line)]

    def add_request(self, request: Request) -> Events:
        """It ends in `Answered` or `CommandRefused`, unless it is dropped."""
        self._requests.append(request)
        return self._send_request() if request is self.request else []

    def drop_request(self) -> Events:
        """Stop waiting for the request on the wire, and send the next."""
        self._requests.popleft()
        return self._send_request()

    def introduce(self) -> Events:
        if self.token:
            return self._say(commands.Resume(self.token))
        if self.password:
            return self._say(commands.LogIn(self.name, self.password))
        return self._say(commands.NewClient(Text(self.name)))

    def disconnected(self) -> None:
        """Drops all requests. The token and the table stay, for the next connection."""
        self.phase, self.why = ClientPhase.OFFLINE, None
        self.forget_requests()

    def forget_requests(self) -> None:
        """A new connection answers none of the old one's."""
        self._pings = self._pongs = 0
        self._requests.clear()

    def receive(self, line: str) -> Events:
        """Take in any line at all. The protocol has a client ignore those that it does not know."""
        if line.partition(" ")[0] in _TABLE_WORDS:
            return self._table_line(line)
        try:
            reply = REPLY_GRAMMAR.parse(line)
        except Refusal:
            return []
        self._keep_track(reply)
        step = _TRANSITIONS.get((self.phase, type(reply)))
        events = step(self, reply) if step else []
        if self.online and not isinstance(reply, replies.Why):
            self.why = None
        return [*events, reply, *self._collect(reply)]

    def _keep_track(self, reply: replies.Reply) -> None:
        self.tournaments.hear(reply)
        match reply:
            case replies.Why():
                self.why = reply
            case replies.Pong():
                self._pongs = min(self._pongs + 1, self._pings)
            case replies.SessionToken(token):
                self.token = token
            case replies.Account(state):
                self.registered = state is not replies.AccountState.DELETED
            case replies.Joined(table, game) | replies.Watching(table, game):
                watching = isinstance(reply, replies.Watching)
                self.table = TableModel(table, game, self._games.get(game), self.name, watching)
                self._table_told = True
            case replies.Left():
                self.table = None

    def _say(self, command: commands.Command) -> Events:
        return self.write_aside(render(command))

    def _table_line(self, line: str) -> Events:
        return [TableLine(line, self.table.hear(line) if self.table else None)]

    def _send_request(self) -> Events:
        if (request := self.request) is None:
            return []
        self._last_sent, self._reply, self._closing_pong = request, [], self._pings + 1
        return self._say(request.command) + ([] if request.last else self.write_aside(PING))

    def _collect(self, reply: replies.Reply) -> Events:
        if (request := self.request) is None:
            return []
        if isinstance(reply, request.last) if request.last else self._pongs >= self._closing_pong:
            return [Answered(request, self._reply), *self.drop_request()]
        if len(self._reply) < MAX_REPLIES:
            self._reply.append(reply)
        return []

    def _say_hello(self, _reply: replies.Accepted) -> Events:
        self.phase, self._table_told = ClientPhase.GREETING, False
        hello = self._say(commands.Hello(DIALECT))
        return hello + self._give_name() if self._hasty else hello

    def _give_name(self, _reply: replies.Greeting | None = None) -> Events:
        self.phase, self.why = ClientPhase.NAMING, None
        device = self._say(commands.NameDevice(self.device_key)) if self.device_key else []
        return device + self.introduce()

    def _give_up(self, _reply: replies.Refused) -> Events:
        self.phase = ClientPhase.OFFLINE
        return []

    def _note_classic_reason(self, reply: replies.BadCommand) -> Events:
        """Before the hello a server speaks the classic dialect, which has no `serv why`."""
        if reply.why:
            self.why = replies.Why("", reply.why)
        return []

    def _take_name(self, reply: replies.Arrived) -> Events:
        """The first to arrive is the player. Once a table is told, it is someone else."""
        if not self._table_told:
            self.name, self.registered = reply.name[:MAX_NAME], False
        return []

    def _await_table(self, reply: replies.SessionToken) -> Events:
        """A log-in may bring back a table too, and only a pong shows where that ends."""
        return self._enter(reply) if self._hasty else self.write_aside(PING)

    def _enter(self, reply: replies.Reply) -> Events:
        if not self.token:
            return []
        entered = Entered(isinstance(reply, replies.Resumed), self.entered)
        self.phase, self.password, self.entered = ClientPhase.ONLINE, None, True
        if self.table and not self._table_told:
            self.table = None
            return [replies.Left(), entered]
        return [entered]

    def _turned_away(self, reply: replies.BadCommand | replies.NameNeeded) -> Events:
        why, self.why = self.why or replies.Why("", Text("")), None
        if isinstance(reply, replies.NameNeeded):
            return [TurnedAway(why.code, why.text, wants_name=True)]
        if (reply.why or "").endswith(": serv device"):
            return []  # An older server knows guests by name alone.
        if why.code == "unknownToken":
            self.token = ""
            return [SeatExpired(), *self.introduce()]
        return [TurnedAway(why.code, reply.why or "")]

    def _route_refusal(self, reply: replies.Why | replies.BadCommand) -> Events:
        # Adding to a shuffle again after a resume is refused, and that is nobody's concern.
        if self.why and self.why.code == "entropyLate":
            return []
        if isinstance(self._last_sent, str) and self._last_sent.startswith("game "):
            return self._table_line(render(reply))
        if isinstance(reply, replies.Why):
            return []
        if self._last_sent is self.request:
            return [CommandRefused(self.request, reply.why or ""), *self.drop_request()]
        return [CommandRefused(None, reply.why or "")]


_TRANSITIONS: dict[tuple[ClientPhase, type[replies.Reply]], Callable[[Client, Any], Events]] = {
    **{(phase, replies.Accepted): Client._say_hello for phase in ClientPhase},  # to GREETING
    **{(phase, replies.Refused): Client._give_up for phase in ClientPhase},  # to OFFLINE
    (ClientPhase.OFFLINE, replies.BadCommand): Client._note_classic_reason,
    (ClientPhase.GREETING, replies.Greeting): Client._give_name,  # to NAMING
    (ClientPhase.GREETING, replies.BadCommand): lambda _client, _reply: [HelloRefused()],
    (ClientPhase.NAMING, replies.Arrived): Client._take_name,
    (ClientPhase.NAMING, replies.SessionToken): Client._await_table,
    (ClientPhase.NAMING, replies.Pong): Client._enter,  # to ONLINE
    (ClientPhase.NAMING, replies.Resumed): Client._enter,  # to ONLINE
    (ClientPhase.NAMING, replies.BadCommand): Client._turned_away,
    (ClientPhase.NAMING, replies.NameNeeded): Client._turned_away,
    (ClientPhase.ONLINE, replies.Why): Client._route_refusal,
    (ClientPhase.ONLINE, replies.BadCommand): Client._route_refusal,
}
"""What a reply sets off in each phase. Any other reply is only passed on."""
