"""Lines that scroll up from the bottom."""

from collections import deque
from typing import Any

import urwid

from marias.client.terminal.widgets.action import wheel_step
from marias.text.i18n import ngettext

KEPT_LINES = 1000
_WHEEL_ROWS = 2


class Log(urwid.Widget):
    """A reader who has scrolled back stays where they are while new lines arrive."""

    _sizing = frozenset([urwid.BOX])

    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[urwid.Text] = deque(maxlen=KEPT_LINES)
        self._size = (80, 1)
        self._rows_below = 0
        self._unread = 0

    @property
    def scrolled(self) -> bool:
        return self._rows_below > 0

    def add(self, markup: Any) -> None:
        self._lines.append(line := urwid.Text(markup))
        if self.scrolled:
            self._rows_below += line.rows(self._size[:1])
            self._unread += 1
        self._invalidate()

    def scroll(self, rows_down: int) -> None:
        self._rows_below = max(0, self._rows_below - rows_down)
        self._unread = self._unread if self.scrolled else 0
        self._invalidate()

    def scroll_page(self, direction: int) -> None:
        self.scroll(direction * max(1, self._size[1] - 2))

    def scroll_to_end(self) -> None:
        self.scroll(self._rows_below)

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        self.scroll(_WHEEL_ROWS * wheel_step(event, button))
        return True

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        self._size = columns, rows = size
        shown: deque[urwid.Text] = deque()
        passed = 0
        for line in reversed(self._lines):
            if passed >= self._rows_below + rows:
                break
            passed += line.rows((columns,))
            shown.appendleft(line)
        self._rows_below = max(0, min(self._rows_below, passed - rows))
        # Every line has at least one row, so no later one can be in view.
        in_view = list(shown)[:rows] or [urwid.Text("")]
        canvas = urwid.CanvasCombine([(line.render((columns,)), None, False) for line in in_view])
        above = max(passed, 1) - self._rows_below - rows
        canvas.pad_trim_top_bottom(-above, rows + above - canvas.rows())
        if not self._unread:
            return canvas
        text = ngettext("↓ {count} new line", "↓ {count} new lines", self._unread)
        badge = urwid.Text(("focus", f" {text.format(count=self._unread)} ")).render(())
        return urwid.CanvasOverlay(
            urwid.CompositeCanvas(badge), canvas, columns - badge.cols(), rows - 1
        )
