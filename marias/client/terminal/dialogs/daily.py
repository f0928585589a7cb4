"""The daily deals: a day's results beside the strong bot's and the other players'."""

from collections.abc import Callable
from functools import partial

import urwid

from marias.client.connection.daily import DailyFollower, daily_games
from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.terminal.replays import Replays
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Selector, labelled
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.client.terminal.window import Window
from marias.presenters.daily import DAILY_DEALS, DailyDisplay, PlaceRow
from marias.protocol.daily import DEALS_A_DAY, ShowDaily
from marias.text.i18n import _

_WIDTH, _PLACES_WIDTH = 78, 32
_LIST_ROWS = DEALS_A_DAY + 2


class DailyDialogs:
    """Each report that comes takes the place of the last."""

    def __init__(
        self, window: Window, session: ClientSession, lobby: LobbyModel, replays: Replays
    ) -> None:
        self._window, self._session, self._lobby, self._replays = window, session, lobby, replays
        self._shown: Dialog | None = None
        self._is_changing_game = False
        DailyFollower(session, self._show)

    def action(self) -> UserAction:
        session = self._session
        is_free = (
            session.online and not session.table and bool(daily_games(self._session, self._lobby))
        )
        return UserAction(_(DAILY_DEALS), lambda: session.send(ShowDaily()), "d", is_free)

    def _show(self, display: DailyDisplay) -> None:
        def change_game() -> None:
            self._is_changing_game = True
            self._session.send(ShowDaily(game.value))

        def review(deal: str) -> None:
            self._replays.show_listed(deal, dialog, reviewed=True)

        game = Selector(daily_games(self._session, self._lobby), display.game, change_game)
        deals = _deals(display, review)
        rows: list[urwid.Widget | str] = [labelled(_("Game"), game), urwid.Divider()]
        rows += [urwid.Text(("accent", display.headline))]
        rows += filter(None, [" · ".join(filter(None, (display.streak, display.players)))])
        if display.rows:
            lists = urwid.Columns([deals, (_PLACES_WIDTH, _places(display))], dividechars=1)
            advice = urwid.Text(("faint", _("Choose a deal to see the coach's review.")))
            rows += [urwid.Divider(), lists, advice]
        title = f"{_(DAILY_DEALS)} · {display.day}"
        dialog = Dialog(title, rows, self._actions(display), _WIDTH)
        if self._is_changing_game:
            dialog.focus_on(game)
        elif display.rows and not display.play:
            dialog.focus_on(deals)
        else:
            dialog.focus_on_buttons()
        if self._shown is not None:
            self._shown.close()
        self._shown, self._is_changing_game = dialog, False
        self._window.open(dialog)

    def _actions(self, display: DailyDisplay) -> list[UserAction]:
        def action(label: str, line: str) -> UserAction:
            return UserAction(label, partial(self._session.send_line, line))

        play = [action(*display.play)] if display.play else []
        return [*play, UserAction(_("Close")), *(action(*day) for day in display.other_days)]


def _deals(display: DailyDisplay, review: Callable[[str], None]) -> urwid.Widget:
    label, *amounts = display.headings
    columns = [Column(label), *(Column(it, max(len(it), 5), right=True) for it in amounts)]
    picker: Picker[str] = Picker(columns, review)
    picker.show(
        [Row(it.deal or None, (it.label, it.own, it.strong, it.difference)) for it in display.rows]
    )
    return urwid.BoxAdapter(picker, _LIST_ROWS)


def _places(display: DailyDisplay) -> urwid.Widget:
    if not display.places:
        return urwid.Divider()
    columns = [Column("#", 4, right=True), Column(_("Name")), Column(_("Total"), 6, right=True)]
    picker: Picker[PlaceRow] = Picker(columns)
    own = next((row for row in display.places if row.own), None)
    picker.show([Row(row, (row.place, row.name, row.total)) for row in display.places], own)
    return urwid.BoxAdapter(picker, _LIST_ROWS)
