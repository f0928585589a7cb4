"""The lobby: the tables, and who is here."""

from collections.abc import Callable
from typing import Any, NamedTuple

import urwid

from marias.client.connection.lobby import ListedTable, LobbyModel
from marias.client.look.cells import fitted
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.bar import key_buttons
from marias.client.terminal.widgets.dialog import framed
from marias.client.terminal.widgets.page import Page
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.presenters.tournament import TournamentRow
from marias.protocol import commands
from marias.protocol.replies import AdjournedListed, TableListed, TableStatus
from marias.text.i18n import _, ngettext

_PLAYERS_WIDTH = 20
_CHAT_SHARE = 4
_LONGEST_RULES = 200


class LobbyEvents(NamedTuple):
    """What the lobby offers besides tables."""

    actions: Callable[[], list[UserAction]]
    tournaments: Callable[[], list[TournamentRow]]
    show_tournament: Callable[[str], None]


class LobbyPage(Page):
    def __init__(
        self,
        lobby: LobbyModel,
        send: Callable[[commands.Command], object],
        show_player: Callable[[str], None],
        actions: Callable[[], list[UserAction]],
        events: LobbyEvents,
    ) -> None:
        self._events = events
        self._tournaments: dict[str, TournamentRow] = {}
        self._lobby, self._send, self._actions = lobby, send, actions
        self._show_player = show_player
        super().__init__(self._lay_out())

    def reword(self) -> None:
        self._w = self._lay_out()

    def _lay_out(self) -> urwid.Widget:
        self._stale = True
        self._tables: Picker[str] = Picker(
            [Column(_("Game"), 18), Column(_("Players")), Column(_("Seats"), 12)],
            self._enter,
            _("No table is open yet. Press n to open one, or i if you have an invitation code."),
        )
        self._players: Picker[str] = Picker([Column()], self._show_player, eager=True)
        self._rules = urwid.Text("")
        self._total = urwid.Text("", wrap="ellipsis")
        self._buttons: urwid.WidgetPlaceholder[urwid.Widget]
        self._buttons = urwid.WidgetPlaceholder(urwid.Divider())
        self._columns = urwid.Columns(
            [
                _panel(_("Tables"), self._tables, self._rules, self._buttons),
                (_PLAYERS_WIDTH, _panel(_("Who is here"), self._players, self._total)),
            ]
        )
        return self._columns

    def refresh(self) -> None:
        """The lists are rebuilt when they are next drawn, however many changes come till then."""
        self._stale = True
        self._invalidate()

    def chat_rows(self, screen_rows: int) -> int:
        return screen_rows // _CHAT_SHARE

    def keys(self) -> Keys:
        self._catch_up()
        if self._columns.focus_position:
            return [("Enter", _("Choose")), ("←", _("Tables"))]
        if self._tables.chosen in self._tournaments:
            return [("Enter", _("Show"))]
        if self._tables.chosen in self._lobby.adjourned:
            return [("Enter", _("Continue"))]
        table = self._chosen
        return [("Enter", _("Join") if table.free else _("Watch"))] if table else []

    def actions(self) -> list[UserAction]:
        self._catch_up()
        table = self._chosen
        actions = [*self._actions(), *self._events.actions()]
        if not (table and table.free):
            return actions
        watch = UserAction(_("Watch"), lambda: self._send(commands.Watch(table.table)), "w")
        return [watch, *actions]

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        self._catch_up()
        tournament = self._tournaments.get(self._tables.chosen or "")
        about = tournament.text if tournament else self._rules_of(self._adjourned or self._chosen)
        self._rules.set_text(("faint", about))
        offered = [action for action in self._events.actions() if action.enabled]
        self._buttons.original_widget = key_buttons(offered, size[0] - _PLAYERS_WIDTH - 2)
        return super().render(size, focus)

    @property
    def _chosen(self) -> TableListed | None:
        return self._lobby.tables.get(self._tables.chosen or "")

    @property
    def _adjourned(self) -> AdjournedListed | None:
        return self._lobby.adjourned.get(self._tables.chosen or "")

    def _enter(self, name: str) -> None:
        if name in self._tournaments:
            self._events.show_tournament(self._tournaments[name].id)
        elif name in self._lobby.adjourned:
            self._send(commands.Join(name))
        elif table := self._lobby.tables.get(name):
            self._send(commands.Join(name) if table.free else commands.Watch(name))

    def _catch_up(self) -> None:
        """Before the key line too, which is laid out first and depends on the chosen row."""
        if self._stale:
            self._stale = False
            self._fill()

    def _fill(self) -> None:
        tables = sorted(self._lobby.tables.values(), key=lambda table: not table.free)
        adjourned = self._lobby.adjourned
        listed: list[ListedTable] = [*adjourned.values()]
        listed += (table for table in tables if table.table not in adjourned)
        self._tournaments = {f"tournament {it.id}": it for it in self._events.tournaments()}
        rows = [
            Row(key, (it.game, it.name, _("Tournament"))) for key, it in self._tournaments.items()
        ]
        self._tables.show([*rows, *(Row(table.table, self._cells(table)) for table in listed)])
        players = self._lobby.players
        self._players.show([Row(name, (name,)) for name in players.names])
        total = ngettext("{count} player", "{count} players", abs(players.total))
        self._total.set_text(("faint", total.format(count=players.total)))

    def _cells(self, table: ListedTable) -> tuple[str, str, str]:
        if isinstance(table, AdjournedListed):
            seats = _("adjourned")
        elif table.free:
            seats = ngettext("{count} free", "{count} free", abs(table.free)).format(
                count=table.free
            )
        else:
            seats = _("playing") if table.state is TableStatus.PLAYING else _("full")
        return self._lobby.game_at(table), table.players.replace(",", ", "), seats

    def _rules_of(self, table: ListedTable | None) -> str:
        if table is None:
            return ""
        rules = " · ".join(self._lobby.settings_of(table)) or _("the usual rules")
        text = _("Table {table} · {rules}").format(table=table.table, rules=rules)
        return fitted(text, _LONGEST_RULES).rstrip()


def _panel(
    title: str, picker: Picker[str], footer: urwid.Text, *below: urwid.Widget
) -> urwid.Widget:
    pile = urwid.Pile([urwid.Padding(footer, left=1), *below])
    return framed(urwid.Pile([picker, ("pack", pile)]), title)
