"""The list of tournaments: those under way, and the finished ones."""

from collections.abc import Callable, Sequence
from typing import Any

import urwid

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Tabs, lit
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.presenters.tournament import TournamentRow, list_row
from marias.protocol import tournament as lines
from marias.protocol.commands import Command
from marias.protocol.replies import Reply
from marias.text.i18n import _

CURRENT, MINE, PAST = "current", "mine", "past"
_WIDTH, _ROWS = 78, 12


class TournamentsDialog(Dialog):
    """The keys of its `actions` work wherever the focus is."""

    def __init__(
        self,
        session: ClientSession,
        lobby: LobbyModel,
        show: Callable[[str, Dialog], object],
        actions: Sequence[UserAction],
        tab: str = CURRENT,
    ) -> None:
        self._session, self._lobby = session, lobby
        self._listed: dict[str, TournamentRow] = {}
        tabs = {
            CURRENT: _("Open and running"),
            MINE: _("My finished ones"),
            PAST: _("All finished"),
        }
        self._tabs = Tabs(tabs, tab, self._fetch)
        columns = [Column(_("Tournament")), Column(_("Game"), 17), Column(_("Stage"), 22)]
        self._picker: Picker[str] = Picker(
            columns, lambda key: show(key, self), _("There is no tournament here.")
        )
        self._details = urwid.Text("", wrap="ellipsis")
        picker = urwid.BoxAdapter(self._picker, _ROWS)
        rows = [lit(self._tabs), picker, urwid.Padding(self._details, left=1)]
        super().__init__(_("Tournaments"), rows, [*actions, UserAction(_("Close"))], _WIDTH)
        self.focus_on(self._picker)
        self._fetch()

    def keys(self) -> list[tuple[str, str]]:
        own = [(action.key, action.label) for action in self._actions if action.key]
        return [("Enter", _("Choose")), ("←→", _("Other lists")), *own, ("Esc", _("Close"))]

    def keypress(self, size: Any, key: str) -> str | None:
        if action := next((it for it in self._actions if it.key == key), None):
            self.perform(action)
        elif key in ("left", "right") and self._focused() is self._picker:
            self._tabs.keypress(size, key)
        else:
            super().keypress(size, key)
        return None

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        row = self._listed.get(self._picker.chosen or "")
        details = filter(None, (row.status, row.entrants, row.role)) if row else ()
        self._details.set_text(("faint", " · ".join(details)))
        return super().render(size, focus)

    def _fetch(self) -> None:
        commands: dict[str, Command] = {
            CURRENT: lines.ListTournaments(),
            MINE: lines.ListPastTournaments(self._session.name),
            PAST: lines.ListPastTournaments(),
        }
        self._session.ask(commands[self._tabs.value], self._fill, self.complain)

    def _fill(self, heard: list[Reply]) -> None:
        known, past = self._session.tournaments.known, self._tabs.value != CURRENT
        models = [
            known[it.id] for it in heard if isinstance(it, lines.TournamentIs) and it.id in known
        ]
        self._listed = {
            model.id: list_row(model, self._lobby.title_of(model.summary.game))
            for model in models
            if model.finished == past
        }
        self._picker.show(
            [Row(it.id, (it.name, it.game, it.status)) for it in self._listed.values()]
        )
