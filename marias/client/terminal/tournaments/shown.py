"""The tournament whose page is open: its words, and what the page's keys do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.terminal.dialogs.invitation import invite_to_tournament
from marias.client.terminal.dialogs.notices import notice, with_value
from marias.client.terminal.replays import Replays
from marias.client.terminal.tournaments.clock import RoundClock
from marias.client.terminal.tournaments.forms import ActionDialog, is_on_its_way, saving_dialog
from marias.client.terminal.tournaments.tabs import round_text
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.scroller import Scroller
from marias.client.terminal.window import Window
from marias.presenters.standings_sheet import write_standings
from marias.presenters.tournament import TournamentDisplay, tournament_display
from marias.presenters.tournament_actions import TournamentAction
from marias.presenters.tournament_rows import SeatingRow
from marias.presenters.tournament_terms import terms_in_words
from marias.protocol import commands
from marias.protocol import tournament as lines
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import N_, _

_BUTTONS = {
    "result": ("e", None),
    "join": ("j", None),
    "start": ("s", None),
    "withdraw": ("w", None),
    "pause": ("p", N_("Pause")),
    "resume": ("p", None),
    "extend": ("x", N_("Extend")),
    "close": ("o", N_("End a table")),
    "enter": ("a", N_("Add a player")),
    "remove": ("k", None),
    "say": ("m", None),
    "correct": ("c", None),
    "cancel": ("z", None),
}
"""Each action's key, and a label that is shorter than its own."""


@dataclass
class ShownTournament:
    model: TournamentModel
    window: Window
    session: ClientSession
    lobby: LobbyModel
    replays: Replays
    round_clock: RoundClock
    has_files: bool
    other_buttons: Callable[[], list[UserAction]]

    @property
    def me(self) -> str:
        return self.session.name

    def display(self) -> TournamentDisplay:
        return tournament_display(self.model, self.me, self.lobby.title_of(self.model.summary.game))

    def clock(self, display: TournamentDisplay) -> str:
        return self.round_clock.worded(self.model, display.clock_form)

    def terms(self) -> Sequence[tuple[str, str]]:
        return terms_in_words(self.model, self.session.games.get(self.model.summary.game))

    def buttons(self, display: TournamentDisplay, chosen: str) -> list[UserAction]:
        """`chosen` is the player whom the reader points to."""
        ways = (self._way_to(table) for table in display.seating if table.mine)
        buttons = [way._replace(key="g") for way in ways if way]
        for action in display.actions:
            key, label = _BUTTONS[action.kind]
            perform = partial(self._perform, action, chosen)
            buttons.append(UserAction(_(label) if label else action.label, perform, key))
        if not self.model.finished:
            buttons.append(UserAction(_("Invite"), self.invite, "i"))
        if self.has_files and display.standings.rows:
            buttons.append(UserAction(_("Save as CSV"), self._save, "f"))
        return buttons + self.other_buttons()

    def on_player(self, display: TournamentDisplay, name: str) -> UserAction:
        def show() -> None:
            row = next(row for row in display.standings.rows if row.name == name)
            rounds = [
                with_value(
                    f"{_('Round')} {number}",
                    f"{round_text(cell)} / {cell.money}" if cell.money else round_text(cell),
                )
                for number, cell in enumerate(row.rounds, 1)
            ]
            total = with_value(_("Total"), f"{row.total} / {row.money}" if row.money else row.total)
            title = " · ".join(filter(None, (f"{row.place}. {name}", row.state)))
            self.window.open(Dialog(title, [Scroller([*rounds, total])], width=44))

        return UserAction(_("Rounds"), show)

    def on_table(self, table: SeatingRow) -> UserAction | None:
        if table.action:
            return UserAction(table.action.label, partial(self._perform, table.action))
        return self._way_to(table)

    def on_deal(self, deal: str) -> UserAction:
        return UserAction(_("Replay"), lambda: self.replays.show(deal))

    def fetch_comparison(self, number: int) -> None:
        self.session.send(lines.CompareDeals(self.model.id, number))

    def fetch_seating(self, number: int) -> None:
        self.session.send(lines.ShowSeating(self.model.id, number))

    def invite(self) -> None:
        invite_to_tournament(self.window, self.session.target, self.model.id)

    def _way_to(self, table: SeatingRow) -> UserAction | None:
        model, at = self.model, self.session.table
        if table.result or model.finished or model.real_cards:
            return None
        if table.mine and model.summary.entered:
            label = _("To my table")
            if at and at.match.tournament == model.id and not at.watching:
                return UserAction(label, self.window.pop_all)
            return UserAction(label, partial(self._ask, lines.JoinTournament(model.id), label))
        if table.table and not self.session.seated:
            return UserAction(_("Watch"), partial(self._watch, table.table))
        return None

    def _watch(self, table: str) -> None:
        if self.session.table:
            self.session.send(commands.Leave())
        self._ask(commands.Watch(table), _("Watch"))

    def _perform(self, action: TournamentAction, chosen: str = "") -> None:
        """A start cannot be taken back, and at the table its key opens the score sheet."""
        if action.fields or action.confirm or action.kind == "start":
            self.window.open(ActionDialog(self.session, action, chosen))
        else:
            self._ask(action.command({}), action.label)

    def _ask(self, command: commands.Command, title: str) -> None:
        if is_on_its_way(self.session, command):
            return
        self.session.ask(
            command, lambda _: None, lambda why: self.window.notify(notice(title, why))
        )

    def _save(self) -> None:
        def tell(text: str) -> None:
            self.window.notify(notice(_("Save as CSV"), text))

        name = f"tournament-{self.model.id}.csv"
        self.window.open(
            saving_dialog(name, lambda file: write_standings(file, self.model.standings), tell)
        )
