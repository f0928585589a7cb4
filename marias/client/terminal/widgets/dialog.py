"""A box over the page that has the keyboard until it closes."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import urwid

from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.controls import Button, Field, Selector, button_row
from marias.client.terminal.widgets.picker import Picker
from marias.client.terminal.widgets.scroller import Scroller
from marias.text.i18n import _

_MAX_COMPLAINT = 146
_DIMMED = ("text", "title", "accent", "focus", "field", "button")
_MARGINS = 4
"""The columns that the frame and the padding take."""


Rows = Sequence[urwid.Widget | str]


class Mistake(Exception):
    """Raised by a button's action: the dialog stays open and shows the message."""

    def __init__(self, message: str, control: urwid.Widget | None = None) -> None:
        super().__init__(message)
        self.control = control
        """Where it can be mended, which gets the focus."""


class Layer(urwid.WidgetWrap[Any]):
    closed = False
    on_close: Callable[[], object] | None = None

    def close(self) -> None:
        was_open, self.closed = not self.closed, True
        if was_open and self.on_close:
            self.on_close()

    def selectable(self) -> bool:
        return True

    def over(self, below: urwid.Widget) -> urwid.Widget:
        raise NotImplementedError

    def keys(self) -> Keys:
        raise NotImplementedError

    def clicked_outside(self) -> None:
        pass

    @property
    def field(self) -> Field | None:
        """Where typing goes."""
        return None


def framed(widget: urwid.Widget, title: str = "") -> urwid.Widget:
    box = urwid.LineBox(urwid.AttrMap(widget, "text"), title, "left", title_attr="title")
    return urwid.AttrMap(box, "border")


class Dialog(Layer):
    """Enter in a field presses the first button. Esc closes and does nothing else."""

    def __init__(
        self,
        title: str,
        rows: Rows,
        actions: Sequence[UserAction] = (),
        width: int = 64,
    ) -> None:
        self._width = width
        self._actions = actions or [UserAction(_("Close"))]
        self._complaint = urwid.Text("")
        widgets = [urwid.Text(row) if isinstance(row, str) else row for row in rows]
        self._texts = [row for row in rows if isinstance(row, Scroller) and not row.selectable()]
        self._pile = urwid.Pile([*widgets, self._complaint, self.buttons(self._actions)])
        super().__init__(framed(urwid.Padding(self._pile, left=1, right=1), title))

    def buttons(self, actions: Sequence[UserAction]) -> urwid.Widget:
        return button_row([Button(a.label, functools.partial(self.perform, a)) for a in actions])

    def perform(self, action: UserAction) -> None:
        self.complain("")
        try:
            action.run()
        except Mistake as mistake:
            self.complain(str(mistake))
            if mistake.control is not None:
                self.focus_on(mistake.control)
        else:
            if action.closes:
                self.close()

    def focus_on(self, control: urwid.Widget) -> None:
        for stop in _stops(self._pile):
            container, position = stop[-1]
            if _bare(container.contents[position][0]) is _bare(control):
                _go_to(stop)

    def focus_on_buttons(self) -> None:
        self._pile.focus_position = len(self._pile.contents) - 1

    def complain(self, text: str) -> None:
        self._complaint.set_text(("bad", text[:_MAX_COMPLAINT]))

    def over(self, below: urwid.Widget) -> urwid.Widget:
        dimmed = urwid.AttrMap(below, dict.fromkeys(_DIMMED, "faint"))
        return urwid.Overlay(self, dimmed, "center", self._width, "middle", "pack")

    @property
    def field(self) -> Field | None:
        focused = self._focused()
        return focused if isinstance(focused, Field) else None

    def keys(self) -> Keys:
        focused = self._focused()
        keys = [("Enter", self._actions[0].label)]
        if isinstance(focused, Button):
            keys = [("Enter", focused.label)]
        elif isinstance(focused, Picker):
            keys = [("↑↓", _("Move")), ("Enter", _("Choose"))]
        elif isinstance(focused, Selector):
            keys += [("←→", _("Change")), ("↑↓", _("Move"))]
        if any(text.overflows(self._width - _MARGINS) for text in self._texts):
            keys += [("↑↓", _("Scroll"))]
        if len(list(_stops(self._pile))) > 1:
            keys.append(("Tab", _("Next")))
        return [*keys, ("Esc", _("Close"))]

    def keypress(self, size: Any, key: str) -> str | None:
        if key == "esc":
            self.close()
        elif key in ("tab", "shift tab"):
            self._tab(1 if key == "tab" else -1)
        elif super().keypress((self._width,), key) == "enter":
            self.perform(self._actions[0])
        for text in self._texts:
            text.scroll(key)
        return None

    def _focused(self) -> object:
        widget: Any = self._pile
        while (inner := _bare(widget).focus) is not None and inner.selectable():
            widget = inner
        return _bare(widget)

    def _tab(self, step: int) -> None:
        stops = list(_stops(self._pile))
        now = next((at for at, stop in enumerate(stops) if _is_in_focus(stop)), 0)
        _go_to(stops[(now + step) % len(stops)])


_Stop = tuple[tuple[Any, int], ...]


def _bare(widget: Any) -> Any:
    while hasattr(widget, "original_widget"):
        widget = widget.original_widget
    return widget


def _stops(widget: object) -> Iterator[_Stop]:
    """For each widget that Tab stops at, the containers on the way there and their positions."""
    container = _bare(widget)
    if isinstance(container, urwid.Pile | urwid.Columns):
        for position, (child, _options) in enumerate(container.contents):
            yield from (((container, position), *stop) for stop in _stops(child))
    elif container.selectable():
        yield ()


def _go_to(stop: _Stop) -> None:
    for container, position in stop:
        container.focus_position = position


def _is_in_focus(stop: _Stop) -> bool:
    return all(container.focus_position == position for container, position in stop)
