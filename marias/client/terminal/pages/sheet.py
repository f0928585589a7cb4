"""The score sheet of a finished match."""

from collections.abc import Callable, Hashable

from marias.client.look import Look
from marias.client.terminal.table.controls import SCROLLS
from marias.client.terminal.table.drawing.sheet import DealRow, draw_sheet
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.drawing.widget import PaintedWidget
from marias.client.terminal.widgets.action import Keys
from marias.presenters.sheet import PastMatch
from marias.text.i18n import _


class SheetScreen(PaintedWidget):
    def __init__(
        self, title: str, match: PastMatch, look: Look, replay: Callable[[str], object]
    ) -> None:
        super().__init__(look)
        self._title, self._match, self._replay = title, match, replay
        self._back = 0

    @property
    def customary_deck(self) -> str:
        return "czech"

    def keys(self) -> Keys:
        return [(self.look.text("↑↓"), _("Move")), ("Enter", _("Replay"))]

    def paint(self, whole: Area) -> None:
        whole.part(1, 0).write(self._title, "title")
        draw_sheet(
            whole.part(0, 2), self._match.sheet, self._back, self._match.result.transfers, {}
        )

    def take_key(self, key: str) -> bool:
        rows = self._match.sheet.rows
        if key == "enter" and rows:
            self._replay(rows[-1 - self._back].deal)
        self._back = max(0, min(self._back + SCROLLS.get(key, 0), len(rows) - 1))
        return key in (*SCROLLS, "enter")

    def take_click(self, target: Hashable) -> None:
        if isinstance(target, DealRow):
            self._replay(target.deal)
