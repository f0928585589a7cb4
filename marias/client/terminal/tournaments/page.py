"""The page of one tournament: its clock, its lists in tabs, and what the reader can do."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import urwid

from marias.client.terminal.pages.table import ways_back
from marias.client.terminal.tournaments import tabs
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.bar import key_buttons
from marias.client.terminal.widgets.controls import Tabs
from marias.client.terminal.widgets.page import Page
from marias.client.terminal.widgets.picker import Picker
from marias.client.terminal.window import MIN_COLUMNS
from marias.presenters.tournament import TournamentDisplay, comparison
from marias.presenters.tournament_rows import SeatingRow, seating_of
from marias.protocol.tournament import Stage
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import _

STANDINGS, SEATING, COMPARISON, NEWS, TERMS = "standings", "seating", "comparison", "news", "terms"
_CHAT_SHARE = 8
_ROUND_KEYS = {"<": -1, ",": -1, ">": 1, ".": 1}


class TournamentSource(Protocol):
    """What a page shows, and what its keys do."""

    model: TournamentModel

    @property
    def me(self) -> str: ...
    def display(self) -> TournamentDisplay: ...
    def clock(self, display: TournamentDisplay) -> str: ...
    def terms(self) -> Sequence[tuple[str, str]]: ...
    def buttons(self, display: TournamentDisplay, chosen: str) -> list[UserAction]: ...
    def on_player(self, display: TournamentDisplay, name: str) -> UserAction: ...
    def on_table(self, table: SeatingRow) -> UserAction | None: ...
    def on_deal(self, deal: str) -> UserAction: ...
    def fetch_comparison(self, number: int) -> None: ...
    def fetch_seating(self, number: int) -> None: ...


class TournamentPage(Page):
    """Its lists are rebuilt when they are next drawn, however many changes come till then."""

    no_cache = ["render"]  # noqa: RUF012

    def __init__(
        self, source: TournamentSource, back: Callable[[], object], closed: Callable[[], object]
    ) -> None:
        self.source, self._back, self._closed = source, back, closed
        self._tabs = Tabs({}, STANDINGS, self._change_tab)
        self._picker: Picker[str] = Picker([], self._activate)
        self._display = source.display()
        self._tables: dict[str, SeatingRow] = {}
        self._round: int | None = None
        """That of the seating or the comparison, if the reader has gone back from the latest."""
        self._compared = 0
        self._room, self._stale, self._finds_reader = MIN_COLUMNS, True, True
        super().__init__(self._picker)

    def refresh(self) -> None:
        self._stale = True

    reword = refresh

    def show_tab(self, tab: str) -> None:
        self._tabs.offer({tab: tab}, tab)
        self._change_tab()

    def close(self) -> None:
        self._closed()

    def chat_rows(self, screen_rows: int) -> int:
        return screen_rows // _CHAT_SHARE

    def keys(self) -> Keys:
        self._catch_up(self._room)
        keys = [("←→", _("Other lists")), ("↑↓", _("Move"))]
        if action := self._on_row():
            keys.insert(0, ("Enter", action.label))
        if self._latest_round > 1:
            keys.insert(-1, ("<>", _("Round")))
        return keys

    def actions(self) -> list[UserAction]:
        return ways_back(self._back)

    def keypress(self, size: Any, key: str) -> str | None:
        self._lay_out(size[0])
        if button := next((it for it in self._buttons() if it.key == key.lower()), None):
            button.run()
        elif key in ("left", "right"):
            self._tabs.keypress(size, key)
        elif key in _ROUND_KEYS and self._latest_round > 1:
            self._step_round(_ROUND_KEYS[key])
        else:
            return super().keypress(size, key)
        return None

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        self._lay_out(size[0])
        return super().render(size, focus)

    def _buttons(self) -> list[UserAction]:
        chosen = self._picker.chosen if self._tabs.value == STANDINGS else ""
        return self.source.buttons(self._display, chosen or "")

    def _on_row(self) -> UserAction | None:
        tab, chosen = self._tabs.value, self._picker.chosen
        if chosen is None:
            return None
        if tab == STANDINGS and self._display.standings.rows:
            return self.source.on_player(self._display, chosen)
        if tab == SEATING and chosen in self._tables:
            return self.source.on_table(self._tables[chosen])
        return self.source.on_deal(chosen) if tab == COMPARISON else None

    def _activate(self, _row: str) -> None:
        if action := self._on_row():
            action.run()

    def _change_tab(self) -> None:
        self._picker.show([])
        self._round, self._stale, self._finds_reader = None, True, True
        self._compared = 0

    @property
    def _latest_round(self) -> int:
        """Of those that the tab can show. A round is compared once it is over."""
        summary = self.source.model.summary
        rounds = {
            SEATING: summary.round,
            COMPARISON: summary.round - (summary.stage is Stage.PLAYING),
        }
        return rounds.get(self._tabs.value, 0)

    def _step_round(self, step: int) -> None:
        latest = self._latest_round
        wanted = max(1, (self._round or latest) + step)
        self._round = wanted if wanted < latest else None
        self._stale = self._finds_reader = True
        if self._round and self._tabs.value == SEATING:
            self.source.fetch_seating(self._round)

    def _catch_up(self, room: int) -> None:
        if self._stale or room != self._room:
            self._stale, self._room, self._display = False, room, self.source.display()
            self._fill()

    def _lay_out(self, room: int) -> None:
        self._catch_up(room)
        display = self._display
        state = " · ".join(filter(None, (display.stage, self.source.clock(display))))
        name = urwid.Text(("title", display.name), wrap="ellipsis")
        above = [
            urwid.Columns([name, ("pack", urwid.Text(("accent", state)))], dividechars=2),
            urwid.Text(("faint", display.headline), wrap="ellipsis"),
            urwid.Text(("accent", display.notice)),
        ]
        head = urwid.Padding(urwid.Pile(above), left=1, right=1)
        tab_row = urwid.AttrMap(urwid.Padding(_Unfocused(self._tabs), left=1), "field")
        buttons = key_buttons(self._buttons(), room)
        self._w = urwid.Pile(
            [("pack", head), ("pack", tab_row), self._picker, ("pack", buttons)], 2
        )

    def _fill(self) -> None:
        labels = self._tab_labels()
        self._tabs.offer(labels, self._tabs.value if self._tabs.value in labels else STANDINGS)
        listing, empty = self._listing()
        self._picker.arrange(listing.columns, empty)
        self._picker.show(listing.rows, listing.mine if self._finds_reader else None)
        self._finds_reader &= not any(row.value == listing.mine for row in listing.rows)

    def _tab_labels(self) -> dict[str, str]:
        display = self._display
        labels = {STANDINGS: _("Standings") if display.standings.rows else _("Players")}
        if display.seating:
            earlier = self._tabs.value == SEATING and self._round
            labels[SEATING] = f"{_('Seating')} {earlier or self.source.model.summary.round}"
        if display.comparable:
            labels[COMPARISON] = _("Comparison")
        if display.corrections:
            labels[NEWS] = f"{_('Corrections')} ({len(display.corrections)})"
        elif display.messages:
            labels[NEWS] = f"{_('Messages')} ({len(display.messages)})"
        return labels | {TERMS: _("Rules")}

    def _listing(self) -> tuple[tabs.TabContent, str]:
        """With the words for an empty one."""
        display, source, tab = self._display, self.source, self._tabs.value
        if tab == SEATING:
            tables = seating_of(source.model, source.me, self._round or 0)
            self._tables = {str(table.number): table for table in tables}
            return tabs.seating(tables), ""
        if tab == COMPARISON:
            if (wanted := self._round or self._latest_round) not in (0, self._compared):
                self._compared = wanted
                source.fetch_comparison(wanted)
            empty = _("The deals of a round are compared once it is over.")
            return tabs.comparison(comparison(source.model, source.me)), empty
        if tab == NEWS:
            return tabs.news(display, self._room), ""
        if tab == TERMS:
            return tabs.terms(source.terms(), self._room), ""
        if display.standings.rows:
            return tabs.standings(display.standings, self._room), ""
        return tabs.entrants(display.entrants, source.me), _("Nobody has entered yet.")


class _Unfocused(urwid.WidgetWrap[Any]):
    """Takes clicks, but leaves the keyboard to the list."""

    def selectable(self) -> bool:
        return False
