"""The table as an urwid widget."""

from collections.abc import Callable, Hashable
from functools import partial

import urwid
from twisted.internet.interfaces import IReactorTime

from marias.client.i18n import _
from marias.client.look import Look
from marias.client.table.controls import DIGITS
from marias.client.table.drawing.pages import Page
from marias.client.table.drawing.surface import Area
from marias.client.table.drawing.table import draw_table
from marias.client.table.drawing.widget import PaintedWidget
from marias.client.table.model import TableModel
from marias.client.table.preferences import Preferences
from marias.client.table.sitting import Outside, Sitting


class TableScreen(PaintedWidget):
    """Complete at 80×20. Emits `message` with a name that was clicked, and `turn`."""

    signals = ["message", "turn"]  # noqa: RUF012

    def __init__(
        self,
        model: TableModel,
        look: Look,
        send: Callable[[str], None],
        clock: IReactorTime,
        redraw: Callable[[], None],
        preferences: Preferences,
    ) -> None:
        super().__init__(look)
        self.model = model
        emit = partial(urwid.emit_signal, self)
        outside = Outside(send, redraw, partial(emit, "turn"), partial(emit, "message"))
        self._sitting = Sitting(model, clock, preferences, outside)

    def hear(self, line: str) -> None:
        self._sitting.hear(line)

    def close(self) -> None:
        """Stop every timer."""
        self._sitting.close()

    def keys(self) -> list[tuple[str, str]]:
        """The keys that work now, the most useful first."""
        sitting = self._sitting
        pages = [(page.key, _(page.title)) for page in sitting.pages]
        keys = [*self._keys_of_the_moment(), *pages]
        if sitting.controls.wants_card and sitting.page is None:
            keys.append((_("Space"), _("Next legal card")))
        if self.model.hand:
            keys.append(("o", _("Sort")))
        return [(self.look.text(key), meaning) for key, meaning in keys]

    def _keys_of_the_moment(self) -> list[tuple[str, str]]:
        sitting, controls = self._sitting, self._sitting.controls
        if sitting.page is Page.LAST_TRICK:
            return [("Enter", _("Close"))]
        if sitting.page in (Page.SCORES, Page.HISTORY):
            return [("↑↓", _("Scroll")), ("Enter", _("Close"))]
        if sitting.scene.behind:
            return [("Enter", _("Go on"))]
        if controls.focus is None or self.model.pending:
            return []
        if controls.wants_number:
            return [("←→", _("Change")), ("Enter", _("Confirm")), ("0-9", _("Type"))]
        count = min(len(controls.shortcuts()), len(DIGITS))
        keys = [("Enter", _("Choose"))]
        if count > 1 or controls.wants_card:
            digits = {1: "1", len(DIGITS): "0-9"}.get(count, f"1-{count}")
            keys = [("←→", _("Move")), *keys, (digits, _("Pick"))]
        if controls.choice and controls.choice.begun:
            keys.append(("Backspace", _("Back")))
        return keys

    @property
    def customary_deck(self) -> str:
        return self._sitting.wording.customary_deck

    def paint(self, whole: Area) -> None:
        draw_table(whole, self._sitting)

    def take_key(self, key: str) -> bool:
        return self._sitting.key(key)

    def take_click(self, target: Hashable) -> None:
        self._sitting.click(target)
