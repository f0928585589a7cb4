"""The table and the replay as pages."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import urwid
from twisted.logger import Logger

from marias.client.look import Look
from marias.client.terminal.course.screen import StudyScreen
from marias.client.terminal.pages.sheet import SheetScreen
from marias.client.terminal.table.replay import ReplayScreen
from marias.client.terminal.table.screen import TableScreen
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.dialog import Mistake
from marias.client.terminal.widgets.page import Page
from marias.games.game import AnyGame
from marias.records.record import BadRecord, DealRecord
from marias.text.i18n import _

S = TypeVar("S", TableScreen, ReplayScreen, SheetScreen, StudyScreen)

_FEWEST_CHAT_ROWS, _MOST_CHAT_ROWS = 2, 8
_SMALLEST_SCREEN = 24
_log = Logger()


class ScreenPage(Page, Generic[S]):
    def __init__(self, screen: S, actions: Callable[[], list[UserAction]]) -> None:
        super().__init__(screen)
        self.screen: S = screen
        self._actions = actions
        self._drawable = True

    def keys(self) -> Keys:
        return self.screen.keys() if self._drawable else []

    def actions(self) -> list[UserAction]:
        return self._actions()

    def set_look(self, look: Look) -> None:
        self.screen.set_look(look)

    def reword(self) -> None:
        self.screen.reword()

    def keypress(self, size: Any, key: str) -> str | None:
        return super().keypress(size, key) if self._drawable else key

    def mouse_event(self, *event: Any, **named: Any) -> bool:
        return self._drawable and bool(super().mouse_event(*event, **named))

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        try:
            canvas = super().render(size, focus)
        except Exception:
            # A game's screen, which may be a plugin's, trusts the deal to make sense.
            if self._drawable:
                _log.failure("The table could not be drawn")
            self._drawable = False
            excuse = urwid.Text(_("This deal makes no sense, so it cannot be shown."), "center")
            return urwid.Filler(excuse).render(size)
        self._drawable = True
        return canvas


class TablePage(ScreenPage[TableScreen]):
    def chat_rows(self, screen_rows: int) -> int:
        return min(_FEWEST_CHAT_ROWS + (screen_rows - _SMALLEST_SCREEN) // 4, _MOST_CHAT_ROWS)

    def uncover(self) -> None:
        self.screen.settle()

    def close(self) -> None:
        self.screen.close()


def ways_back(back: Callable[[], object]) -> list[UserAction]:
    return [UserAction(_("Back"), back, key) for key in ("q", "Esc")]


def replay_page(
    record: DealRecord,
    games: Mapping[str, AnyGame],
    look: Look,
    actions: Callable[[], list[UserAction]],
) -> ScreenPage[ReplayScreen]:
    """Raises a `Mistake` that says why the deal cannot be shown."""
    try:
        if record.game not in games:
            raise Mistake(_("The game {game} is not installed here.").format(game=record.game))
        return ScreenPage(ReplayScreen(record, games[record.game], look), actions)
    except BadRecord as error:
        raise Mistake(_("The deal cannot be read: {cause}").format(cause=error)) from None
