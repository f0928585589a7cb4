"""One player at one server: the protocol's client, with a connection, timers, files and words."""

import dataclasses
from collections.abc import Callable
from typing import NamedTuple

from twisted.internet.defer import Deferred, succeed
from twisted.logger import Logger

from marias.client.connection import distrust, news
from marias.client.connection.dialler import Dialler
from marias.client.connection.target import ServerTarget
from marias.client.environment import ClientEnvironment
from marias.client.settings.saved_sessions import SavedSession
from marias.clock import Timer
from marias.games.message import Message
from marias.protocol import client, commands, replies
from marias.protocol.content import MAX_CLIENT_LINE, Password, name_key
from marias.protocol.dialling.trust import Changed, Unverified
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_, _

_ABOUT_THE_NAME = frozenset(
    {"", "badName", "reservedName", "nameTaken", "nameRegistered", "nameLookalike"}
    | {"badPassword", "wrongPassword", "notRegistered", "tooManyTries"}
)
"""The refusals that another name or password can mend."""
_log = Logger()


class _Waiter(NamedTuple):
    done: Callable[[list[replies.Reply]], object]
    failed: Callable[[str], object]
    seconds: float


class ClientSession(client.Client):
    """Tells its listeners the client's events, and its own `news`."""

    def __init__(self, environment: ClientEnvironment, target: ServerTarget) -> None:
        super().__init__(environment.games)
        self.target, self.games = target, environment.games
        self.learning = environment.learning
        self.saved: SavedSession | None = None
        self.listeners: list[Callable[[Message], None]] = []
        self.replaces_table = False
        """Whether the player is on the way from their table to another."""
        self._store = environment.saved_sessions
        clock = environment.clock
        self._dialler = Dialler(clock, target, self._hear, self._ping, self._down, self._distrust)
        self._waiters: dict[client.Request, _Waiter] = {}
        self._timer = Timer(clock, self._time_out)
        self._timed: client.Request | None = None
        self._stop_announced = False

    @property
    def seated(self) -> bool:
        return self.table is not None and not self.table.watching

    def new_model(self) -> TableModel:
        """An empty model of the table, for a display that takes the lines in at its own pace."""
        at = self.table
        assert at is not None
        return TableModel(at.table, at.game_name, at.game, at.me, at.watching)

    def open(self, name: str, password: str = "") -> None:
        """Connect. A saved session of this name that no other client holds brings its seat back."""
        for saved in self._store.unheld():
            mine = saved.target == self.target.key and name_key(saved.name) == name_key(name)
            if mine and not self.saved and self._store.hold(saved):
                self.saved = saved
        self.name, self.password = name, Password(password) if password else None
        self.token = self.saved.token if self.saved else ""
        self.device_key = self._store.device_key(self.target.key)
        self._dialler.dial()

    def trust(self, fingerprint: str) -> None:
        """Pin the certificate that was not trusted, and connect again."""
        assert self.target.pin
        self.target.pin.trust(fingerprint)
        self._dialler.dial()

    def close(self, keep_seat: bool) -> Deferred[object]:
        """With `keep_seat`, it stays saved if there is a seat or a log-in to come back to."""
        self.listeners, self._waiters = [], {}
        parted = succeed(None)
        adjourned = self.target.is_own and not self.table and self.saved and self.saved.game
        if self.online and not (adjourned or (keep_seat and (self.seated or self.registered))):
            self.send_aside(commands.Quit())
            self._discard_saved()
            parted = self._dialler.await_close()
        elif self.saved:
            self._store.put_aside(self.saved)
        self._go_offline()
        return parted.addCallback(lambda _: self.target.close())

    def send(self, command: commands.Command) -> bool:
        return self.send_line(render(command))

    def send_aside(self, command: commands.Command) -> None:
        """Send what the player did not ask for, so that no refusal is taken to be about it."""
        if self.online:
            self._handle(self.write_aside(render(command)))

    def send_line(self, line: str) -> bool:
        """Whether the line has gone out. If it has not, the listeners hear why."""
        why = self._obstacle(line)
        self._handle([news.Declined(why)] if why else self.write(line))
        return not why

    def ask(
        self,
        command: commands.Command,
        done: Callable[[list[replies.Reply]], object],
        failed: Callable[[str], object],
        last: type[replies.Reply] | None = None,
        seconds: float = 20,
    ) -> None:
        """`done` gets the lines of the reply, or else `failed` a sentence for the player."""
        if why := self._obstacle(render(command)):
            failed(why)
            return
        request = client.Request(command, last)
        self._waiters[request] = _Waiter(done, failed, seconds)
        self._handle(self.add_request(request))

    def update_saved(self, **fields: str) -> None:
        if self.saved:
            self.saved = dataclasses.replace(self.saved, **fields)
            self._store.hold(self.saved)

    def tell(self, message: Message) -> None:
        for listener in tuple(self.listeners):
            listener(message)

    def _obstacle(self, line: str) -> str:
        if not self.online:
            return _("You are not connected just now.")
        too_long = len(line.encode(errors="replace")) >= MAX_CLIENT_LINE
        return _("That is too long to send.") if too_long else ""

    def _hear(self, line: str) -> None:
        self.tell(news.Traffic(news.without_secrets(line), sent=False))
        try:
            self._handle(self.receive(line))
        except Exception:
            # A well-formed line can still be nonsense, and no server may end the client with it.
            _log.failure("The line {line!r} could not be handled", line=line)

    def _handle(self, events: client.Events) -> None:
        if self.request is not self._timed:
            self._timed = self.request
            self._timer.stop()
            if self.request:
                self._timer.start(self._waiters[self.request].seconds)
        # Lines go first, or one that a listener sends could overtake them.
        for event in sorted(events, key=lambda event: not isinstance(event, client.Send)):
            match event:
                case client.Send(line):
                    self.tell(news.Traffic(news.without_secrets(line), sent=True))
                    self._dialler.send(line)
                case client.Answered(request, lines) if request in self._waiters:
                    self._waiters.pop(request).done(lines)
                case client.CommandRefused(request, why) if request and request in self._waiters:
                    self._waiters.pop(request).failed(news.explained(why))
                case client.CommandRefused(None, why):
                    self.tell(news.Declined(news.explained(why)))
                case _:
                    self._keep_saved(event)
                    self._follow_connection(event)
                    self.tell(event)

    def _keep_saved(self, event: Message) -> None:
        match event:
            case replies.Joined() | replies.Watching():
                self.replaces_table = False
                self.update_saved(game=event.game)
            case replies.Left():
                self.update_saved(game="", setup="")
            case replies.AdjournedListed() if self.target.is_own and not self.table:
                # So the start screen leads back to it, though no seat is held.
                self.update_saved(game=event.game)
            case replies.SessionToken(token):
                self._discard_saved()
                self.saved = SavedSession(self.target.key, self.target.title, self.name, token)
                self.update_saved(game=self.table.game_name if self.table else "")
            case client.SeatExpired():
                self._discard_saved()

    def _follow_connection(self, event: Message) -> None:
        match event:
            case client.Entered():
                self._dialler.failures = 0
            case replies.Refused():
                self._dialler.give_up_soon(self._why_refused)
            case client.HelloRefused() if self.why:
                self._down(self._why_refused())
            case client.HelloRefused():
                classic = _("{server} speaks only the classic protocol, and has no lobby.")
                self._end(news.Ended(classic.format(server=self.target.title)))
            case client.TurnedAway(code, why, wants_name):
                why = news.explained(why or (N_("that name is taken") if wants_name else ""))
                if self.saved or code not in _ABOUT_THE_NAME:
                    self._down(why)
                else:
                    locked = code == "nameRegistered" or self.password is not None
                    self._end(news.NameRefused(why, locked))
            case replies.Bye(replies.Farewell.SHUTDOWN):
                self._stop_announced = True
            case replies.Bye():
                self._discard_saved()
                self._end(news.Ended(news.farewell(event, self.target.title)))

    def _ping(self) -> None:
        """The console does not show the pings that only keep the connection alive."""
        self.write_aside(client.PING)
        self._dialler.send(client.PING)

    def _time_out(self) -> None:
        assert self.request
        waiter = self._waiters.pop(self.request)
        self._handle(self.drop_request())
        waiter.failed(_("The server does not answer."))

    def _why_refused(self) -> str:
        if self.why:
            return news.explained(self.why.text)
        return _("{server} is full.").format(server=self.target.title)

    def _down(self, why: str) -> None:
        if self.entered:
            announced, self._stop_announced = self._stop_announced, False
            self._end(news.Interrupted(self._dialler.failures == 0, announced))
            self._dialler.dial_later()
        else:
            self._end(news.Ended(why))

    def _distrust(self, doubt: Unverified | Changed) -> None:
        # In mid-game, keys that were meant for the cards could answer the question.
        self._end(distrust.distrust(self.target, doubt, may_ask=not self.entered))

    def _end(self, message: Message) -> None:
        self._go_offline()
        self.tell(message)

    def _go_offline(self) -> None:
        self.disconnected()
        self._dialler.hang_up()
        self._timer.stop()
        waiters, self._waiters = self._waiters, {}
        for waiter in waiters.values():
            waiter.failed(_("You are not connected just now."))

    def _discard_saved(self) -> None:
        if self.saved:
            self._store.discard(self.saved)
        self.saved = None
