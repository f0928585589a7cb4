"""Rows that may be too many for their dialog."""

from collections.abc import Sequence
from typing import Any

import urwid

from marias.client.terminal.widgets.action import wheel_step

MAX_ROWS = 17
"""The most that leave room for a dialog's other parts on the smallest screen."""
_BAR_WIDTH = 2
_FAR = 10**6


class Scroller(urwid.WidgetDecoration[Any]):
    """Follows the focus if the rows take any, and otherwise the arrows and the wheel.

    A `steady` one keeps its full height, so that its dialog does not move when it is replaced.

    urwid's own `ListBox` can raise when the wheel turns over rows that take no focus.
    """

    no_cache = ["render"]  # noqa: RUF012

    def __init__(
        self, rows: Sequence[urwid.Widget], other_rows: int = 0, steady: bool = False
    ) -> None:
        super().__init__(urwid.Pile(rows))
        self._room = MAX_ROWS - other_rows
        self._top, self._steady = 0, steady

    def sizing(self) -> frozenset[urwid.Sizing]:
        return frozenset([urwid.FLOW])

    def rows(self, size: tuple[int], focus: bool = False) -> int:
        needed = self._room if self._steady else self.original_widget.rows(_inside(size))
        return int(min(self._room, needed))

    def overflows(self, columns: int) -> bool:
        return bool(self.original_widget.rows(_inside((columns,))) > self._room)

    def scroll(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "page up": 1 - self._room, "page down": self._room - 1}
        steps |= {"home": -_FAR, "end": _FAR}
        self._top += steps.get(key, 0)
        self._invalidate()

    def keypress(self, size: Any, key: str) -> str | None:
        unused: str | None = self.original_widget.keypress(_inside(size), key)
        return unused

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        if step := wheel_step(event, button):
            key = "up" if step < 0 else "down"
            self.keypress(size, key) if self.selectable() else self.scroll(key)
        elif col < _inside(size)[0]:
            self.original_widget.mouse_event(
                _inside(size), event, button, col, row + self._top, focus
            )
        return True

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        pile, shown = self.original_widget, self.rows(size)
        canvas = urwid.CompositeCanvas(pile.render(_inside(size), focus))
        total = canvas.rows()
        if self.selectable():
            heights = [row.rows(_inside(size)) for row, _options in pile.contents]
            start = sum(heights[: pile.focus_position])
            self._top = min(max(self._top, start + heights[pile.focus_position] - shown), start)
        self._top = max(0, min(self._top, total - shown))
        canvas.pad_trim_top_bottom(-self._top, self._top + shown - total)
        thumb = range(self._top * shown // total, -((self._top + shown) * shown // -total))
        marks = (" █" if row in thumb else " │" for row in range(shown))
        bar = urwid.Text(("faint", "\n".join(marks) if total > shown else "")).render((_BAR_WIDTH,))
        return urwid.CanvasJoin([(canvas, 0, True, canvas.cols()), (bar, 1, False, _BAR_WIDTH)])


def _inside(size: tuple[int]) -> tuple[int]:
    return (size[0] - _BAR_WIDTH,)
