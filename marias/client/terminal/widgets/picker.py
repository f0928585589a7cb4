"""A list in columns, of which one row is chosen."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import urwid

from marias.client.look.cells import fitted
from marias.client.terminal.widgets.action import is_click, wheel_step

T = TypeVar("T")


class Column(NamedTuple):
    heading: str = ""
    width: int = 0
    """Columns without one share the rest of the row."""
    right: bool = False


class Row(NamedTuple, Generic[T]):
    value: T | None
    """A row without one cannot be chosen."""
    cells: Sequence[str]


class Picker(urwid.Widget, Generic[T]):
    """Enter activates the chosen row, and so does a click on it, or on any row if `eager`."""

    _sizing = frozenset([urwid.BOX])

    def __init__(
        self,
        columns: Sequence[Column],
        activate: Callable[[T], object] = lambda _: None,
        empty: str = "",
        eager: bool = False,
    ) -> None:
        super().__init__()
        self._activate, self._eager = activate, eager
        self.arrange(columns, empty)
        self._rows: Sequence[Row[T]] = ()
        self._index = self._top = 0

    @property
    def chosen(self) -> T | None:
        return self._rows[self._index].value if self._rows else None

    def arrange(self, columns: Sequence[Column], empty: str) -> None:
        self._columns, self._empty = columns, empty
        self._heading_rows = int(any(column.heading for column in columns))

    def show(self, rows: Sequence[Row[T]], choose: T | None = None) -> None:
        """The chosen value stays chosen wherever it has moved to."""
        wanted = self.chosen if choose is None else choose
        self._rows = rows
        values = [row.value for row in rows]
        self._move_to(values.index(wanted) if wanted and wanted in values else self._index, 1)

    def selectable(self) -> bool:
        return True

    def keypress(self, size: Any, key: str) -> str | None:
        page, everything = size[1] - self._heading_rows, len(self._rows)
        steps = {"up": -1, "page up": -page, "home": -everything}
        steps |= {"down": 1, "page down": page, "end": everything}
        before = self._index
        if key == "enter" and self.chosen is not None:
            self._activate(self.chosen)
            return None
        if key in steps:
            self._move_to(self._index + steps[key], steps[key])
        return key if self._index == before else None

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        index = self._top + row - self._heading_rows
        if step := wheel_step(event, button):
            self._move_to(self._index + step, step)
        elif is_click(event, button) and self._top <= index < len(self._rows):
            again, value = index == self._index, self._rows[index].value
            if value is not None:
                self._move_to(index, 1)
                if again or self._eager:
                    self._activate(value)
        return True

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        columns, room = size[0], max(1, size[1] - self._heading_rows)
        self._top = max(0, min(self._top, self._index, len(self._rows) - room))
        if all(row.value is None for row in self._rows[: self._index]):
            self._top = 0  # Headings above the first choice can be reached no other way.
        self._top = max(self._top, self._index - room + 1)
        lines = [("faint", self._line([column.heading for column in self._columns], columns) + " ")]
        del lines[self._heading_rows :]
        last = self._top + room - 1
        for index, row in enumerate(self._rows[self._top : last + 1], self._top):
            style = "faint" if row.value is None else "text"
            if index == self._index and row.value is not None:
                style = "focus" if focus else "accent"
            more = "↑" if 0 < index == self._top else " "
            more = "↓" if index == last < len(self._rows) - 1 else more
            lines.append((style, self._line(row.cells, columns) + more))
        texts: list[urwid.Widget] = [urwid.Text(line, wrap="clip") for line in lines]
        if not self._rows:
            texts.append(urwid.Padding(urwid.Text(("faint", self._empty)), left=1))
        return urwid.Filler(urwid.Pile(texts), "top").render(size)

    def _line(self, cells: Sequence[str], columns: int) -> str:
        if len(cells) < len(self._columns):
            return " " + fitted("".join(cells), columns - 2)
        rest = columns - 1 - sum(column.width + 1 for column in self._columns)
        share = max(1, rest // max(1, sum(not column.width for column in self._columns)))
        parts = zip(cells, self._columns, strict=True)
        line = "".join(" " + fitted(cell, to.width or share, to.right) for cell, to in parts)
        return fitted(line, columns - 1)

    def _move_to(self, index: int, direction: int) -> None:
        """Go to the nearest row that can be chosen, by preference onwards in the direction."""
        index = max(0, min(index, len(self._rows) - 1))
        open_rows = (at for at, row in enumerate(self._rows) if row.value is not None)
        self._index = min(
            open_rows, key=lambda at: ((at - index) * direction < 0, abs(at - index)), default=index
        )
        self._invalidate()
