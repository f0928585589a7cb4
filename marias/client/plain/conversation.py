"""A session as a conversation: its lobby, its table and its chat."""

from functools import partial

from marias.client.connection import news
from marias.client.connection.audit import Auditor
from marias.client.connection.chat import ChatModel, Room
from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.connection.status import leaving_warning, status_of
from marias.client.connection.tournaments import TournamentWatch
from marias.client.environment import ClientEnvironment
from marias.client.plain.account import register
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.daily import PlainDaily
from marias.client.plain.history import PlainHistory
from marias.client.plain.lobby import LobbyMenu
from marias.client.plain.narrator import fair_mark
from marias.client.plain.prompts import MenuItem, Mistyped, NumberedMenu
from marias.client.plain.table import PlainTable
from marias.client.plain.tournaments.directory import TournamentDirectory
from marias.client.plain.tournaments.menu import TournamentMenu
from marias.client.plain.waiting import PendingReplies
from marias.client.terminal.appearance import Appearance
from marias.clock import Timer
from marias.games.message import Message
from marias.protocol import commands, replies
from marias.protocol import table as lines
from marias.protocol.client import Entered, TableLine
from marias.protocol.table_model import Fairness
from marias.text.i18n import _

_START = f"game {lines.START}"


class Conversation:
    """A reply can be many lines, and only a pong shows where it ends. Questions wait for that."""

    def __init__(
        self,
        console: Console,
        environment: ClientEnvironment,
        session: ClientSession,
        appearance: Appearance,
    ) -> None:
        self.session = session
        self.table: PlainTable | None = None
        self._console, self._appearance = console, appearance
        self._settings = environment.settings
        self._lobby = LobbyModel(session)
        self._heard = ChatModel()
        self._lobby_menu = LobbyMenu(console, self._send, self._lobby, environment.settings)
        self._pending = pending = PendingReplies(console, self._go_on)
        lobby, back = self._lobby, self._ask_again
        watch = TournamentWatch(session, environment.clock)
        self._history = PlainHistory(console, session, lobby, appearance, pending, back)
        self._tournament = TournamentMenu(
            console, session, lobby, watch, pending, self._history.replay, back
        )
        self._tournaments = TournamentDirectory(
            console, session, lobby, environment.settings, pending, self._tournament, back
        )
        self._daily = PlainDaily(
            console, session, lobby, self._send_line, self._history.review, back
        )
        self._lobby_menu.further = lambda: [
            *[MenuItem(_("Tournaments"), self._tournaments.show)] * lobby.has_tournaments,
            *self._daily.menu_items(),
        ]
        self._next_ping = Timer(environment.clock, partial(session.send_aside, commands.Ping()))
        self._hint_due = False
        self._auditor = Auditor(session, self._mark_fair)
        session.listeners.append(self._hear)

    @property
    def busy(self) -> bool:
        """Against bots, the next question is never far, and so a script waits for it."""
        if not self.session.online:
            return not self.session.entered and self._console.prompt is None
        if self._awaiting or self._hint_due or (self.table and self.table.model.pending):
            return True
        return self.session.target.solo and self._console.prompt is None

    def remind(self) -> None:
        if not self.session.online:
            self._console.say(_("You are not connected just now."))
        elif self._tournament.is_open:
            self._tournament.refresh()
        elif self.table:
            self.table.remind()
        else:
            self._lobby_menu.show()

    def vocabulary(self) -> list[TypedCommand]:
        here = [
            *self._lobby_menu.vocabulary(),
            *self._history.vocabulary(None),
            *self._daily.vocabulary(),
        ]
        if self.table:
            here = [
                *self.table.vocabulary(),
                *self._history.vocabulary(self.table.sheet),
                TypedCommand("rules", _("Rules of this table"), self._tell_rules),
                TypedCommand("leave", _("give up your seat"), self._leave),
            ]
        if self._lobby.has_tournaments:
            here += self._tournaments.vocabulary()
        if not (self.session.registered or self.session.target.solo):
            keep = partial(register, self._console, self.session, self._pending, self._ask_again)
            here.append(TypedCommand("register", _("keep your name with a password"), keep))
        return [
            *here,
            TypedCommand("say TEXT", _("write to everyone here"), partial(self._chat, "")),
            TypedCommand("msg NAME TEXT", _("write to one player"), partial(self._chat, "/msg ")),
            TypedCommand("mute NAME", _("stop hearing a player"), partial(self._chat, "/mute ")),
            TypedCommand("unmute NAME", _("hear them again"), partial(self._chat, "/unmute ")),
        ]

    @property
    def _awaiting(self) -> bool:
        return self._next_ping.running or self.session.awaits_pong or self._pending.count > 0

    def _hear(self, message: Message) -> None:
        if isinstance(message, news.Traffic):
            if message.sent and message.line == _START and self.table:
                # A request for a table with bots answers the first question by itself.
                self.table.model.say(lines.Start())
            return
        self._follow(message)
        self._tournament.hear(message)
        if remark := self._heard.hear(message):
            self._console.say(f"{remark.label} {remark.text}")
        # The greeting for a game against bots speaks of a menu bar.
        if not (isinstance(message, Entered) and self.session.target.solo):
            self._console.say(*(status.text for status in status_of(message, self.session)))
        self._go_on()

    def _ask_again(self) -> None:
        self.table.ask_again() if self.table else self._lobby_menu.show()

    def _go_on(self) -> None:
        if self.session.online and not self._awaiting:
            if self.table:
                self.table.model.bots = self._lobby.offer_of(self.table.model.game_name).bots
                self.table.present()
            elif self._console.prompt is None:
                self._lobby_menu.show()
        self._console.proceed()

    def _follow(self, message: Message) -> None:
        match message:
            case TableLine(line) if self.table:
                if isinstance(self.table.hear(line), lines.Paid):
                    self._await_server()
            case replies.Joined() | replies.Watching():
                self._sit_down()
            case replies.Left():
                self._get_up()
            case Entered() | replies.LobbyEnd("games"):
                self._await_server()
            case news.Interrupted() | news.NameRefused():
                self._hint_due = False
                self._console.ask(None)
            case replies.Reply() if self.table:
                self.table.hear_coach(message)
        if isinstance(message, replies.Hint | news.Declined) or not self._console.prompt:
            self._hint_due = False

    def _send(self, command: commands.Command) -> None:
        if self.session.send(command) and not isinstance(command, commands.Move):
            # The coach's reply is the one that a pong may overtake.
            self._hint_due |= isinstance(command, commands.AskHint)
            self._await_server()

    def _send_line(self, line: str) -> None:
        if self.session.send_line(line):
            self._await_server()

    def _await_server(self) -> None:
        # Other listeners may have something to send first.
        self._next_ping.start(0)

    def _sit_down(self) -> None:
        model = self.session.new_model()
        self.table = PlainTable(
            self._console, self._send, self._send_line, model, self._appearance, self._settings
        )
        self._console.ask(None)
        self._await_server()

    def _get_up(self) -> None:
        table, self.table = self.table, None
        self._console.ask(None)
        if table and table.model.match.tournament:
            self._tournament.after_round(table.model.match.tournament)
        elif table:
            table.tell_final_score()
        self._await_server()

    def _leave(self) -> None:
        table, leave = self.table, partial(self._send, commands.Leave())
        if table and table.model.in_deal and self.session.seated and not table.model.match.daily:
            options = [
                MenuItem(_("Cancel"), table.ask_again),
                MenuItem(_("Leave the table"), leave),
            ]
            self._console.ask(NumberedMenu(leaving_warning(table.model), options))
        else:
            leave()

    def _chat(self, prefix: str, typed: str) -> None:
        room = Room.TABLE if self.table else Room.LOBBY
        # A second slash keeps a text that begins with one from being a command.
        prefix = prefix or "/" * typed.startswith("/")
        try:
            self._send(self._heard.command_for(prefix + typed, room))
        except ValueError as error:
            raise Mistyped(str(error)) from None

    def _tell_rules(self) -> None:
        if self.table:
            self.table.tell_rules(self._lobby.offer_of(self.table.model.game_name))

    def _mark_fair(self, deal: str, verdict: Fairness) -> None:
        if self.table:
            self.table.model.mark_fair(deal, verdict)
        # Of many deals that are opened together, one good word is enough.
        if verdict is Fairness.UNFAIR or (verdict is Fairness.FAIR and not self._auditor.checking):
            self._console.say(fair_mark(deal, verdict))
