"""A session on the screen: its lobby, its table, its chat and its console."""

from collections.abc import Callable
from functools import partial

import urwid

from marias.client.connection import news
from marias.client.connection.audit import Auditor
from marias.client.connection.chat import Room
from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.connection.status import status_of
from marias.client.environment import ClientEnvironment
from marias.client.terminal.dialogs import notices
from marias.client.terminal.dialogs.daily import DailyDialogs
from marias.client.terminal.dialogs.glossary import glossary_dialog
from marias.client.terminal.dialogs.history import DealsDialog, MatchesDialog, StatisticsDialog
from marias.client.terminal.dialogs.invitation import invitation
from marias.client.terminal.dialogs.player import player_dialog
from marias.client.terminal.dialogs.rules import rules_dialog
from marias.client.terminal.dialogs.tables import join_by_code, new_table, quick_match
from marias.client.terminal.display import Display
from marias.client.terminal.pages.console import ConsolePage
from marias.client.terminal.pages.lobby import LobbyEvents, LobbyPage
from marias.client.terminal.pages.table import TablePage
from marias.client.terminal.replays import Replays
from marias.client.terminal.table.preferences import Preferences
from marias.client.terminal.table.screen import TableScreen
from marias.client.terminal.tournaments.announced import AnnouncedTournaments
from marias.client.terminal.tournaments.screens import TournamentScreens
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.chat import ChatPanel
from marias.client.terminal.widgets.dialog import Dialog
from marias.games.message import Message
from marias.presenters.display import Offer
from marias.protocol import replies
from marias.protocol.client import Entered, TableLine
from marias.protocol.table import MatchStage
from marias.protocol.table_model import Fairness, TableModel
from marias.text.i18n import _


class SessionScreen:
    """`part` is called when the player presses the key that leaves the table or the lobby."""

    def __init__(
        self,
        display: Display,
        environment: ClientEnvironment,
        session: ClientSession,
        preferences: Preferences,
        part: Callable[[], None],
    ) -> None:
        self.session = session
        self.lobby = LobbyModel(session)
        self.model: TableModel | None = None
        self.chat = display.window.chat = ChatPanel(session.send, self._rooms)
        self._display, self._window, self._environment = display, display.window, environment
        self._preferences, self._part = preferences, part
        self._screen: TableScreen | None = None
        self._replays = Replays(self._window, session, self.lobby)
        self.daily = DailyDialogs(self._window, session, self.lobby, self._replays)
        self._first_invitation: Dialog | None = None
        self._console = ConsolePage(session.send_line, self._window.pop)
        self.tournaments = TournamentScreens(
            self._window, environment, session, self.lobby, self._replays, self._ring
        )
        announced = AnnouncedTournaments(session, self.lobby)
        events = LobbyEvents(self.events, announced.rows, self.tournaments.show)
        self._lobby_page = LobbyPage(
            self.lobby, session.send, self._show_player, self._lobby_keys, events
        )
        Auditor(session, self._mark_fair)
        session.listeners.append(self._hear)

    @property
    def my_turn(self) -> bool:
        model = self.model
        return bool(model and model.my_turn and model.paused is None and self.session.online)

    def ways_to_a_table(self) -> list[UserAction]:
        window, session, lobby = self._window, self.session, self.lobby
        store, tournaments = self._environment.settings, self.tournaments
        free = session.online and not session.table and bool(lobby.offers)
        return [
            UserAction(
                _("New table…"), lambda: new_table(window, session, lobby, store), "n", free
            ),
            UserAction(_("Quick match…"), lambda: quick_match(window, session, lobby), "m", free),
            UserAction(
                _("Join by invitation…"),
                lambda: join_by_code(window, session, tournaments.find),
                "i",
                free,
            ),
        ]

    def offers(self) -> list[UserAction]:
        screen = self._screen
        return [*screen.offers(), *self.tournaments.keys_at(screen)] if screen else []

    def reword(self) -> None:
        """The window tells only the pages that it shows."""
        self._lobby_page.reword()
        self._console.reword()

    def toggle_console(self) -> None:
        if self._window.page is self._console:
            self._window.pop()
        else:
            self._window.push(self._console)

    def show_rules(self) -> None:
        if self.model:
            offer = self.lobby.offer_of(self.model.game_name)
            self._window.open(rules_dialog(self.model, offer, self._window.look))

    def show_invitation(self) -> Dialog:
        table = self.model.table if self.model else None
        dialog = invitation(self.session.target, table, with_code=not self._window.look.ascii)
        self._window.open(dialog)
        return dialog

    def show_deals(self, name: str) -> None:
        self._window.open(DealsDialog(self.session, self.lobby, name, self._replays.show_listed))

    def show_matches(self, name: str) -> None:
        self._window.open(MatchesDialog(self.session, self.lobby, name, self._replays.show_match))

    def show_statistics(self, name: str) -> None:
        self._window.open(StatisticsDialog(self.session, self.lobby, name))

    def final_score(self, why: str = "") -> Dialog | None:
        """`None` if the player has no score to take away."""
        model = self.model
        if not model or model.watching or model.match.retrying or model.match.reserved_for:
            return None
        if model.match.stage is MatchStage.ADJOURNED or not (
            model.sheet or any(model.scores.values())
        ):
            return None
        return notices.final_score(model.final_scores, model.match.stake, why)

    def _hear(self, message: Message) -> None:
        match message:
            case news.Traffic():
                self._console.show(message)
                if self._window.page is not self._console:
                    return
            case news.NameRefused() if self.session.entered:
                self._forget_the_player()
            case replies.Joined() | replies.Watching():
                self._sit_down()
            case replies.Left():
                self._get_up()
            case Entered() if not self.session.table:
                self._get_up()
            case _ if self._screen:
                self._tell_table(self._screen, message)
        self._tell_in_chat(message)
        if sentence := self.tournaments.hear(message):
            self.chat.note(sentence, "accent")
        self._lobby_page.refresh()
        self._window.redraw()

    def _tell_table(self, screen: TableScreen, message: Message) -> None:
        match message:
            case TableLine(line):
                screen.hear(line)
                self._invite_while_alone()
                if screen.model.match.tournament:
                    self.tournaments.sit_at(screen.model.table)
            case replies.LobbyEnd():
                self._tell_bots(screen)
            case news.BotsRequested():
                screen.await_bots()
            case news.Declined(why):
                screen.hear_refusal(why)
            case news.Interrupted():
                screen.hear_refusal(_("You are not connected just now."))
            case replies.Reply():
                screen.hear_coach(message)

    def _tell_bots(self, screen: TableScreen) -> None:
        screen.know_bots(self.lobby.offer_of(screen.model.game_name).bots)

    def _forget_the_player(self) -> None:
        """Whoever gives the next name may be someone else."""
        self._window.clear()
        self.model = self._screen = None
        self.chat = self._window.chat = ChatPanel(self.session.send, self._rooms)
        self._console = ConsolePage(self.session.send_line, self._window.pop)

    def _tell_in_chat(self, message: Message) -> None:
        match message:
            case replies.PrivateChat(name) | replies.PrivateChatSent(name):
                self.chat.remember(name)
        if remark := self.chat.heard.hear(message):
            self.chat.show(remark)
        for status in status_of(message, self.session):
            self.chat.note(status.text, "bad" if status.bad else "good")

    def _sit_down(self) -> None:
        if self._screen:
            self.tournaments.get_up(self._screen)
        self.model = self.session.new_model()
        self._screen = screen = TableScreen(
            self.model,
            self._window.look,
            self._send_move,
            self._environment.clock,
            self._window.redraw,
            self._preferences,
        )
        self._tell_bots(screen)
        urwid.connect_signal(screen, "message", self.chat.start_typing)
        urwid.connect_signal(screen, "turn", self._ring)
        urwid.connect_signal(screen, "review", lambda deal: self._replays.show(deal, reviewed=True))
        urwid.connect_signal(screen, "replay", self._replays.show)
        urwid.connect_signal(screen, "confirm", self._confirm)
        self.tournaments.attach(screen)
        keys = partial(self._table_keys, screen)
        self._window.show(TablePage(screen, keys))

    def _table_keys(self, screen: TableScreen) -> list[UserAction]:
        """A tournament's table stays on the screen after it has closed, for its bill."""
        is_open = screen is self._screen
        leave = self._part if is_open else lambda: self._window.show(self._lobby_page)
        return [
            *self.tournaments.keys_at(screen),
            UserAction(
                _("Glossary"),
                lambda: self._window.open(glossary_dialog(screen.advice)),
                "g",
                screen.is_guided,
            ),
            UserAction(_("Rules"), self.show_rules, "r", is_open),
            UserAction(_("Leave"), leave, "q"),
        ]

    def _invite_while_alone(self) -> None:
        """A host is shown the link once, until the first friend has come."""
        model, shown = self.model, self._first_invitation
        if model is None or model.match.reserved_for or not self.session.target.page:
            return
        if shown is None and model.gathering and list(model.names.values()) == [model.me]:
            self._first_invitation = self.show_invitation()
        elif shown is not None and len(model.players) > 1:
            shown.close()

    def _get_up(self) -> None:
        if not self.session.replaces_table and (score := self.final_score()):
            self._window.notify(score)
        screen, self.model, self._screen = self._screen, None, None
        if not (screen and self.tournaments.get_up(screen)):
            self._window.show(self._lobby_page)

    def _send_move(self, line: str) -> None:
        self.session.send_line(line)

    def _confirm(self, offer: Offer) -> None:
        agree = UserAction(offer.label, lambda: self._send_move(offer.line))
        self._window.open(notices.confirmation(offer.label, offer.confirm, agree))

    def _ring(self) -> None:
        if self._environment.settings.current.bell:
            self._display.ring()

    def _mark_fair(self, deal: str, verdict: Fairness) -> None:
        if self.model:
            self.model.mark_fair(deal, verdict)
        if verdict is Fairness.UNFAIR:
            warning = _(
                "The deal {deal} does not follow from the shuffle that the server promised."
            )
            self.chat.note(warning.format(deal=deal), "bad")

    def _rooms(self) -> list[Room]:
        return [Room.TABLE] if self.session.table else [Room.LOBBY]

    def _lobby_keys(self) -> list[UserAction]:
        labels = _("New table"), _("Quick match"), _("Invitation")
        ways = zip(self.ways_to_a_table(), labels, strict=True)
        leave = UserAction(_("Leave"), self._part, "q")
        return [*(way._replace(label=label) for way, label in ways), leave]

    def events(self) -> list[UserAction]:
        return [self.tournaments.action(), self.daily.action()]

    def _show_player(self, name: str) -> None:
        ways = self.show_deals, self.show_statistics
        self._window.open(player_dialog(name, self.session, self.chat, *ways))
