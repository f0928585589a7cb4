"""The menu bar and its menus."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import urwid

from marias.client.look.cells import width
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.dialog import Layer, framed
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.text.i18n import _

_MAX_ROWS = 20
_MAX_LABEL = 50
_KEY_WIDTH = 3


class Menu(NamedTuple):
    title: str
    actions: Callable[[], Sequence[UserAction | None]]
    """`None` is a dividing line."""


def _left_edge(menus: Sequence[Menu], index: int) -> int:
    """The column at which a menu's title begins in the bar."""
    return sum(width(menu.title) + 2 for menu in menus[:index])


class OpenMenu(Layer):
    def __init__(self, menus: Sequence[Menu], index: int) -> None:
        self._menus = menus
        super().__init__(urwid.SolidFill())
        self._open(index)

    def over(self, below: urwid.Widget) -> urwid.Widget:
        left = _left_edge(self._menus, self.index)
        return urwid.Overlay(self, below, "left", self._size[0], "top", self._size[1], left=left)

    def keys(self) -> Keys:
        moving = [("↑↓", _("Move")), ("←→", _("Other menus"))]
        return [*moving, ("Enter", _("Choose")), ("Esc", _("Close"))]

    def clicked_outside(self) -> None:
        self.close()

    def keypress(self, size: Any, key: str) -> str | None:
        if key in ("esc", "f10"):
            self.close()
        elif key in ("left", "right", "tab"):
            self._open((self.index + (-1 if key == "left" else 1)) % len(self._menus))
        elif around := {"up": "end", "down": "home"}.get(super().keypress(self._size, key) or ""):
            super().keypress(self._size, around)
        return None

    def _open(self, index: int) -> None:
        self.index = index
        self._picker: Picker[int] = Picker(
            [Column(), Column(width=_KEY_WIDTH, right=True)], self._perform, eager=True
        )
        self._w = framed(self._picker)
        self._fill()

    def _fill(self) -> None:
        self._actions = self._menus[self.index].actions()
        labels = [f"{a.mark} {a.label}".strip() if a else "" for a in self._actions]
        widest = min(max(map(width, labels)), _MAX_LABEL) + _KEY_WIDTH + 1
        rows: list[Row[int]] = [
            Row(at if action.enabled else None, (labels[at], action.key))
            if action
            else Row(None, ("─" * widest,))
            for at, action in enumerate(self._actions)
        ]
        self._picker.show(rows)
        self._size = (widest + 4, min(len(rows), _MAX_ROWS) + 2)

    def _perform(self, index: int) -> None:
        if action := self._actions[index]:
            if action.closes:
                self.close()
            action.run()
            self._fill()
