"""One player at one server, across any number of connections."""

import dataclasses
from collections.abc import Callable
from enum import Enum, auto

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from marias.client.connection import distrust, news
from marias.client.connection.dialler import Dialler
from marias.client.connection.requests import Request, Requests
from marias.client.connection.target import ServerTarget
from marias.client.settings.saved_sessions import SavedSession, SavedSessions
from marias.games import Refusal, Text
from marias.games.message import Message
from marias.protocol import commands, replies
from marias.protocol.content import DIALECT, MAX_CLIENT_LINE, MAX_NAME, Password, name_key
from marias.protocol.dialling.trust import Changed, Unverified
from marias.protocol.grammar import Grammar, render
from marias.text.i18n import N_, _

Listener = Callable[[Message], None]

_REPLIES = Grammar(replies.REPLIES)
_TABLE_WORDS = ("table", "game", "ginf", "info", "fair")
_ABOUT_THE_NAME = frozenset(
    {"badName", "reservedName", "nameTaken", "nameRegistered", "nameLookalike"}
    | {"badPassword", "wrongPassword", "notRegistered", "tooManyTries"}
)
"""The refusals that another name or password can mend."""
_log = Logger()


class SessionPhase(Enum):
    OFFLINE = auto()
    GREETING = auto()
    NAMING = auto()
    ONLINE = auto()


class ClientSession:
    """Tells its listeners every `Reply` of the server, and its own `news`."""

    def __init__(self, clock: IReactorTime, place: ServerTarget, tickets: SavedSessions) -> None:
        self.place = place
        self.stage = SessionPhase.OFFLINE
        self.name = ""
        self.registered = False
        self.table: replies.Joined | replies.Watching | None = None
        self.ticket: SavedSession | None = None
        self.listeners: list[Listener] = []
        self._tickets = tickets
        self._dialler = Dialler(clock, place, self._hear, self._down, self._doubt)
        self._requests = Requests(clock, self._send_request)
        self._password: Password | None = None
        self.entered = False
        self.replaces_table = False
        """Whether an order gives up the table that was resumed on entering."""
        self._table_told = self._stop_announced = False
        self._why: replies.Why | None = None
        self._refused: Callable[[replies.BadCommand], None] = self._decline

    @property
    def online(self) -> bool:
        return self.stage is SessionPhase.ONLINE

    @property
    def seated(self) -> bool:
        return isinstance(self.table, replies.Joined)

    def open(self, name: str, password: str = "") -> None:
        """Connect. A ticket for this name that no other client holds brings its seat back."""
        self.name = name
        self._password = Password(password) if password else None
        for ticket in self._tickets.unheld():
            mine = ticket.place == self.place.key and name_key(ticket.name) == name_key(name)
            if mine and not self.ticket and self._tickets.hold(ticket):
                self.ticket = ticket
        self._dialler.dial()

    def trust(self, fingerprint: str) -> None:
        """Pin the certificate that was doubted, and connect again."""
        assert self.place.pin
        self.place.pin.trust(fingerprint)
        self._dialler.dial()

    def close(self, keep_seat: bool) -> Deferred[object]:
        """With `keep_seat`, the ticket is kept if there is a seat or a log-in to come back to."""
        self.listeners = []
        parted = succeed(None)
        if self.online and not (keep_seat and (self.seated or self.registered)):
            self._write(render(commands.Quit()))
            self._discard_ticket()
            parted = self._dialler.await_close()
        elif self.ticket:
            self._tickets.put_aside(self.ticket)
        self._requests.abandon()
        self._go_offline()
        return parted.addCallback(lambda _: self.place.close())

    def send(self, command: commands.Command) -> bool:
        return self.send_line(render(command))

    def send_aside(self, command: commands.Command) -> None:
        """Send what the player did not ask for, so that no refusal is taken to be about it."""
        if self.online:
            self._write(render(command))

    def send_line(self, line: str) -> bool:
        """Whether the line has gone out. If it has not, the listeners hear why."""
        if why := self._obstacle(line):
            self.tell(news.Declined(why))
            return False
        self._refused = self._refuse_move if line.startswith("game ") else self._decline
        self._write(line)
        return True

    def ask(self, request: Request) -> None:
        if why := self._obstacle(render(request.command)):
            request.failed(why)
        else:
            self._requests.add(request)

    def note_on_ticket(self, **fields: str) -> None:
        if self.ticket:
            self.ticket = dataclasses.replace(self.ticket, **fields)
            self._tickets.hold(self.ticket)

    def _obstacle(self, line: str) -> str:
        if not self.online:
            return _("You are not connected just now.")
        too_long = len(line.encode(errors="replace")) >= MAX_CLIENT_LINE
        return _("That is too long to send.") if too_long else ""

    def _send_request(self, command: commands.Command) -> None:
        self._refused = self._refuse_request
        self._write(render(command))

    def _write(self, line: str) -> None:
        self.tell(news.Traffic(news.without_secrets(line), sent=True))
        self._dialler.send(line)

    def tell(self, message: Message) -> None:
        for listener in tuple(self.listeners):
            listener(message)

    def _hear(self, line: str) -> None:
        self.tell(news.Traffic(news.without_secrets(line), sent=False))
        try:
            if line.split()[0] in _TABLE_WORDS:
                self.tell(news.TableLine(line))
            else:
                self._take(_REPLIES.parse(line))
        except Refusal:
            pass  # The protocol has a client ignore the lines that it does not know.
        except Exception:
            # A well-formed line can still be nonsense, and no server may end the client with it.
            _log.failure("The line {line!r} could not be handled", line=line)

    def _take(self, reply: replies.Reply) -> None:
        self._keep_track(reply)
        if self.online:
            self._take_online(reply)
        else:
            self._take_on_the_way_in(reply)
        self.tell(reply)
        self._requests.hear(reply)

    def _keep_track(self, reply: replies.Reply) -> None:
        match reply:
            case replies.Why():
                self._why = reply
            case replies.BadCommand(why) if why and self.stage is SessionPhase.OFFLINE:
                # Before the hello a server speaks the classic dialect, which has no `serv why`.
                self._why = replies.Why("", why)
            case replies.Account(state):
                self.registered = state is not replies.AccountState.DELETED
            case replies.Joined() | replies.Watching():
                self.table, self._table_told = reply, True
                self.note_on_ticket(game=reply.game)
            case replies.Left():
                self.table = None
                self.note_on_ticket(game="", order="")
            case replies.SessionToken(token):
                self._discard_ticket()
                self.ticket = SavedSession(self.place.key, self.place.title, self.name, token)
                self.note_on_ticket(game=self.table.game if self.table else "")
            case replies.Bye(replies.Farewell.SHUTDOWN):
                self._stop_announced = True
            case replies.Bye():
                self._discard_ticket()
                self._end(news.farewell(reply, self.place.title))

    def _take_online(self, reply: replies.Reply) -> None:
        # Adding to a shuffle again after a resume is refused, and that is nobody's concern.
        if self._why is None or self._why.code != "entropyLate":
            if isinstance(reply, replies.BadCommand):
                self._refused(reply)
            elif isinstance(reply, replies.Why) and self._refused == self._refuse_move:
                self.tell(news.TableLine(render(reply)))
        if not isinstance(reply, replies.Why):
            self._why = None

    def _take_on_the_way_in(self, reply: replies.Reply) -> None:
        match self.stage, reply:
            case SessionPhase.OFFLINE, replies.Accepted():
                self.stage = SessionPhase.GREETING
                self._write(render(commands.Hello(DIALECT)))
            case _, replies.Refused():
                self._dialler.give_up_soon(self._why_refused)
            case SessionPhase.GREETING, replies.Greeting():
                self.stage, self._table_told, self._why = SessionPhase.NAMING, False, None
                self._name_device()
                self._introduce()
            case SessionPhase.GREETING, replies.BadCommand():
                self._hello_refused()
            case SessionPhase.NAMING, replies.Arrived(name) if not self._table_told:
                self.name, self.registered = name[:MAX_NAME], False
            case SessionPhase.NAMING, replies.SessionToken():
                # A log-in may bring back a table too, and only the pong shows where that ends.
                self._write(render(commands.Ping()))
            case SessionPhase.NAMING, replies.Pong() | replies.Resumed() if self.ticket:
                self._enter(resumed=isinstance(reply, replies.Resumed))
            case SessionPhase.NAMING, replies.BadCommand(why):
                self._turned_away(why or "")
            case SessionPhase.NAMING, replies.NameNeeded():
                self._turned_away(self._why.text if self._why else N_("that name is taken"))

    def _name_device(self) -> None:
        if key := self._tickets.device_key(self.place.key):
            self._write(render(commands.NameDevice(key)))

    def _introduce(self) -> None:
        if self.ticket:
            self._write(render(commands.Resume(self.ticket.token)))
        elif self._password:
            self._write(render(commands.LogIn(self.name, self._password)))
        else:
            self._write(render(commands.NewClient(Text(self.name))))

    def _hello_refused(self) -> None:
        if self._why:
            self._down(self._why_refused())
        else:
            classic = _("{server} speaks only the classic protocol, and has no lobby.")
            self._end(classic.format(server=self.place.title))

    def _why_refused(self) -> str:
        if self._why:
            return news.explained(self._why.text)
        return _("{server} is full.").format(server=self.place.title)

    def _turned_away(self, why: str) -> None:
        code, self._why = self._why.code if self._why else "", None
        if why.endswith(": serv device"):
            return  # An older server knows guests by name alone.
        if not self.ticket and (code in _ABOUT_THE_NAME or not code):
            self._go_offline()
            locked = code == "nameRegistered" or self._password is not None
            self.tell(news.NameRefused(news.explained(why), locked))
        elif code == "unknownToken":
            self._discard_ticket()
            self.tell(news.SeatExpired())
            self._introduce()
        else:
            self._down(news.explained(why))

    def _enter(self, resumed: bool) -> None:
        again, self.entered = self.entered, True
        self.stage, self._password, self._dialler.failures = SessionPhase.ONLINE, None, 0
        if self.table and not self._table_told:
            self._take(replies.Left())
        self.tell(news.Entered(resumed, again))

    def _refuse_move(self, refusal: replies.BadCommand) -> None:
        self.tell(news.TableLine(render(refusal)))

    def _refuse_request(self, refusal: replies.BadCommand) -> None:
        if self._requests.waiting:
            self._requests.fail(news.explained(refusal.why or ""))
        else:
            self._decline(refusal)

    def _decline(self, refusal: replies.BadCommand) -> None:
        self.tell(news.Declined(news.explained(refusal.why or "")))

    def _down(self, why: str) -> None:
        self._go_offline()
        if self.entered:
            announced, self._stop_announced = self._stop_announced, False
            self.tell(news.Interrupted(self._dialler.failures == 0, announced))
            self._dialler.dial_later()
        else:
            self.tell(news.Ended(why))

    def _doubt(self, doubt: Unverified | Changed) -> None:
        self._go_offline()
        # In mid-game, keys that were meant for the cards could answer the question.
        self.tell(distrust.distrust(self.place, doubt, may_ask=not self.entered))

    def _end(self, why: str) -> None:
        self._go_offline()
        self.tell(news.Ended(why))

    def _go_offline(self) -> None:
        self.stage, self._why = SessionPhase.OFFLINE, None
        self._dialler.hang_up()
        self._requests.fail_all(_("You are not connected just now."))

    def _discard_ticket(self) -> None:
        if self.ticket:
            self._tickets.discard(self.ticket)
        self.ticket = None
