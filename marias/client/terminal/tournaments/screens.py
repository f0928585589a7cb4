"""A session's tournaments on the screen: which page is open, and what brings it up."""

from collections.abc import Callable

import urwid

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.news import NameRefused
from marias.client.connection.session import ClientSession
from marias.client.connection.tournaments import TournamentWatch
from marias.client.environment import ClientEnvironment
from marias.client.terminal.dialogs import account
from marias.client.terminal.dialogs.notices import confirmation, notice
from marias.client.terminal.pages.table import ScreenPage, ways_back
from marias.client.terminal.replays import Replays
from marias.client.terminal.table.screen import TableScreen
from marias.client.terminal.tournaments.clock import RoundClock
from marias.client.terminal.tournaments.creation import NewTournamentDialog
from marias.client.terminal.tournaments.forms import code_dialog, is_on_its_way
from marias.client.terminal.tournaments.listing import CURRENT, TournamentsDialog
from marias.client.terminal.tournaments.page import SEATING, TournamentPage
from marias.client.terminal.tournaments.shown import ShownTournament
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.window import Window
from marias.games.message import Message
from marias.presenters.tournament_actions import tournament_code
from marias.protocol import replies
from marias.protocol import tournament as lines
from marias.protocol.client import Entered
from marias.protocol.table import MatchStage
from marias.text.i18n import _


class TournamentScreens:
    """`ring` calls a player who has looked away."""

    def __init__(
        self,
        window: Window,
        environment: ClientEnvironment,
        session: ClientSession,
        lobby: LobbyModel,
        replays: Replays,
        ring: Callable[[], object],
    ) -> None:
        self._window, self._environment, self._session = window, environment, session
        self._lobby, self._replays, self._ring = lobby, replays, ring
        self._watch = TournamentWatch(session, environment.clock)
        self._clock = RoundClock(self._watch, environment.clock, window.redraw)
        self._page: TournamentPage | None = None
        self._followed = self._brought_to = ""
        self._last_table: TableScreen | None = None
        """The one of the round before, as it ended."""

    def hear(self, message: Message) -> str:
        """Returns a sentence for the player, if the message is news."""
        if self._page and isinstance(message, lines.TournamentReply | Entered):
            self._page.refresh()
        news = self._watch.news(message)
        match message:
            case lines.TournamentCreated(key):
                self.show(key)
            case NameRefused():
                self._last_table = None
            case replies.Left():
                self._brought_to = ""
                self._follow()
            case lines.TableDrawn(key) if news and self._session.tournaments.known[key].real_cards:
                self._call_to_seat(key)
        return news

    def sit_at(self, table: str) -> None:
        """The table has turned out to be a tournament's. It comes to the front once."""
        if table != self._brought_to:
            self._brought_to = table
            self._window.put_aside()
            self._follow()
            self._ring()

    def get_up(self, table: TableScreen) -> bool:
        """Returns whether the table has played its round to the end. Its bill is then kept."""
        model = table.model
        if ended := bool(model.match.tournament) and model.match.stage is MatchStage.OVER:
            self._last_table = table
        return ended

    def attach(self, table: TableScreen) -> None:
        """Only a table's later lines tell whether it is a tournament's."""

        def caption() -> str:
            model = self._session.tournaments.known.get(table.model.match.tournament)
            is_past = table is self._last_table and self._session.table
            return self._clock.at_table(model) if model and not is_past else ""

        table.round_caption = caption
        urwid.connect_signal(table, "standings", lambda: self.show(table.model.match.tournament))

    def keys_at(self, table: TableScreen) -> list[UserAction]:
        key = table.model.match.tournament
        if not key:
            return []
        standings = UserAction(_("Standings"), lambda: self.show(key), "v")
        return [standings, *self.last_bill()] if table is not self._last_table else [standings]

    def last_bill(self) -> list[UserAction]:
        def show(screen: TableScreen) -> None:
            self._window.push(ScreenPage(screen, lambda: ways_back(self._window.pop)))

        last = self._last_table
        return [UserAction(_("Last bill"), lambda: show(last), "b")] if last else []

    def action(self) -> UserAction:
        """At a table its key opens the standings instead."""
        session = self._session
        offered = session.online and self._lobby.has_tournaments and not session.target.solo
        return UserAction(_("Tournaments"), self.show_list, "" if session.table else "v", offered)

    def show_list(self, tab: str = CURRENT) -> None:
        def by_code() -> None:
            self._window.open(code_dialog(self.find))

        actions = [
            UserAction(_("New tournament…"), self.create, "n"),
            UserAction(_("Code or link…"), by_code, "i"),
        ]
        self._window.open(TournamentsDialog(self._session, self._lobby, self.find, actions, tab))

    def create(self) -> None:
        def submit(command: lines.CreateTournament, asker: Dialog) -> None:
            def close(_heard: object) -> None:
                asker.close()
                dialog.close()

            if not is_on_its_way(session, command):
                session.ask(command, close, asker.complain, lines.TournamentCreated)

        window, session = self._window, self._session
        if session.registered:
            dialog = NewTournamentDialog(window, self._lobby, self._environment.settings, submit)
            window.open(dialog)
        else:
            why = _("Only a registered player can make a tournament. Guests can enter one.")
            register = UserAction(_("Register…"), lambda: account.register(window, session))
            window.open(confirmation(_("New tournament"), why, register))

    def find(self, typed: str, asker: Dialog, otherwise: str = "") -> None:
        """Open its page in place of the dialog, which says why not, or says `otherwise`."""

        def found(_heard: object) -> None:
            if not asker.closed:
                asker.close()
                self.show(key)

        if (key := tournament_code(typed)) in self._session.tournaments.known:
            found(None)
        elif key and self._lobby.has_tournaments:
            ask = lines.ShowTournament(key)
            self._session.ask(ask, found, lambda why: asker.complain(otherwise or why))
        else:
            asker.complain(otherwise or _("Type the tournament's code, or paste its link."))

    def show(self, key: str) -> None:
        def open_page(_heard: object = None) -> None:
            if model := session.tournaments.known.get(key):
                window.pop_all()
                has_files = self._environment.ssh_key is None
                parts = window, session, self._lobby, self._replays, self._clock
                shown = ShownTournament(model, *parts, has_files, self.last_bill)
                self._page = TournamentPage(shown, window.pop, self._forget_page)
                window.push(self._page)
                self._follow()

        def complain(why: str) -> None:
            window.notify(notice(_("Tournament"), why))

        window, session = self._window, self._session
        if key in session.tournaments.known:
            open_page()
        else:
            session.ask(lines.ShowTournament(key), open_page, complain)

    def _call_to_seat(self, key: str) -> None:
        """With real cards the table is in the hall, so the seating comes up instead."""
        self._ring()
        if not self._session.seated:
            self._window.put_aside()
            self.show(key)
            if self._page:
                self._page.show_tab(SEATING)

    def _forget_page(self) -> None:
        self._page = None
        self._follow()

    def _follow(self) -> None:
        """Entrants are always told the clock. Standings, and a watcher's clock, take asking."""
        table, tournaments = self._session.table, self._session.tournaments
        wanted = table.match.tournament if table else ""
        if self._page:
            wanted = self._page.source.model.id
        elif any(model.id == wanted for model in tournaments.current):
            wanted = ""
        if wanted != self._followed and self._session.online:
            self._watch.show(wanted) if wanted else self._watch.hide(self._followed)
            self._followed = wanted
