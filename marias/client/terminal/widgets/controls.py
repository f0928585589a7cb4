"""Buttons, text fields and choices."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any

import urwid

from marias.client.look.cells import width
from marias.client.terminal.widgets.action import is_click
from marias.protocol.content import printable

_LABEL_WIDTH = 20
_TAB_MARGINS = 3


class Button(urwid.Text):
    _selectable = True
    ignore_focus = False

    def __init__(self, label: str, press: Callable[[], object]) -> None:
        super().__init__(f"[ {label} ]", wrap="clip")
        self.label, self._press = label, press

    def keypress(self, size: Any, key: str) -> str | None:
        if key not in ("enter", " "):
            return key
        self._press()
        return None

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        if is_click(event, button):
            self._press()
        return True


class Field(urwid.Edit):
    """One line of text, with a limit on its length. Typing replaces the word `unset`."""

    def __init__(
        self, text: str = "", limit: int = 100, secret: bool = False, unset: str = ""
    ) -> None:
        super().__init__(edit_text=text, wrap="clip", mask="*" if secret else None)
        self._limit, self._unset = limit, unset

    @property
    def value(self) -> str:
        return str(self.edit_text).strip()

    def valid_char(self, ch: str) -> bool:
        return len(ch) == 1

    def insert_text(self, text: str) -> None:
        if self.edit_text == self._unset:
            self.set_edit_text("")
        super().insert_text(printable(text)[: max(0, self._limit - len(self.edit_text))])

    def keypress(self, size: Any, key: str) -> str | None:
        if self.edit_text == self._unset and key in ("ctrl u", "backspace"):
            self.set_edit_text("")
        before, after = self.edit_text[: self.edit_pos], self.edit_text[self.edit_pos :]
        if key in ("ctrl u", "ctrl w"):
            kept = before[: before.rstrip().rfind(" ") + 1] if key == "ctrl w" else ""
            self.set_edit_text(kept + after)
            self.set_edit_pos(len(kept))
            return None
        return super().keypress(size, {"ctrl a": "home", "ctrl e": "end"}.get(key, key))


class Selector(urwid.Text):
    """One of a few values, changed with the side arrows or a click."""

    _selectable = True
    ignore_focus = False

    def __init__(
        self,
        labels: Mapping[str, str],
        value: str,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__("", wrap="ellipsis")
        self._changed = changed
        self.offer(labels, value)

    def offer(self, labels: Mapping[str, str], value: str) -> None:
        self._labels = {**labels} if value in labels else {value: value, **labels}
        self._show(value)

    def keypress(self, size: Any, key: str) -> str | None:
        if key not in ("left", "right", " "):
            return key
        self.step(-1 if key == "left" else 1)
        return None

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        if is_click(event, button):
            self.step(-1 if col < 2 else 1)
        return is_click(event, button)

    def step(self, step: int) -> None:
        values = list(self._labels)
        self._show(values[(values.index(self.value) + step) % len(values)])
        self._changed()

    def _show(self, value: str) -> None:
        self.value = value
        self.set_text(f"‹ {self._labels[value]} ›")


class Tabs(Selector):
    """A selector that shows all its values side by side."""

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        ends = itertools.accumulate(width(label) + _TAB_MARGINS for label in self._labels.values())
        hit = next(
            (value for value, end in zip(self._labels, ends, strict=True) if col < end), None
        )
        if is_click(event, button) and hit:
            self.choose(hit)
        return is_click(event, button)

    def choose(self, value: str) -> None:
        self._show(value)
        self._changed()

    def _show(self, value: str) -> None:
        self.value = value
        tabs = (
            f"►{text}◄ " if own == value else f"[{text}] " for own, text in self._labels.items()
        )
        self.set_text("".join(tabs))


def lit(control: Button | Field | Selector) -> urwid.Widget:
    """The control in its colours, which change with the focus."""
    return urwid.AttrMap(control, "button" if isinstance(control, Button) else "field", "focus")


def labelled(label: str, control: Field | Selector) -> urwid.Widget:
    return urwid.Columns([(_LABEL_WIDTH, urwid.Text(label)), lit(control)], dividechars=1)


def button_row(buttons: list[Button]) -> urwid.Widget:
    cells = [(width(str(button.text)), lit(button)) for button in buttons]
    total = sum(cell + 1 for cell, _button in cells) - 1
    return urwid.Padding(urwid.Columns(cells, dividechars=1), "center", total)
