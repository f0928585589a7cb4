"""A row of clickable words: the menu bar, or the key line."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import urwid

from marias.client.look.cells import width
from marias.client.terminal.widgets.action import Keys, UserAction, is_click

_KEY_NAMES = {"Space": " ", "PgUp": "page up", "PgDn": "page down"}


class BarItem(NamedTuple):
    markup: list[tuple[str, str]]
    click: Callable[[], object] = lambda: None

    @property
    def width(self) -> int:
        return sum(width(text) for _style, text in self.markup)


class Bar(urwid.Text):
    """Items on the left are dropped from the end until those on the right fit."""

    def __init__(
        self, left: Sequence[BarItem], right: Sequence[BarItem], columns: int, ground: str = "bar"
    ) -> None:
        room = columns - sum(item.width for item in right)
        self._items = []
        for item in left:
            if item.width > room:
                break
            self._items.append(item)
            room -= item.width
        self._items += [BarItem([(ground, " " * room)]), *right]
        super().__init__([part for item in self._items for part in item.markup], wrap="clip")

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        for item in self._items:
            if is_click(event, button) and 0 <= col < item.width:
                item.click()
            col -= item.width
        return True


def key_items(keys: Keys, press: Callable[[str], object]) -> list[BarItem]:
    """A click on one presses its key."""
    return [
        BarItem(
            [("bar.key", f" {label}"), ("bar", f" {meaning} ")],
            functools.partial(press, key_name(label)),
        )
        for label, meaning in keys
    ]


def key_buttons(actions: Sequence[UserAction], columns: int) -> urwid.Widget:
    """Buttons that show their keys and take no focus, in as many rows as they need."""
    rows: list[list[BarItem]] = []
    for action in actions:
        item = BarItem([("text", " "), ("button", f"[{action.key} {action.label}]")], action.run)
        if not rows or sum(each.width for each in (*rows[-1], item)) > columns:
            rows.append([])
        rows[-1].append(item)
    return urwid.Pile([Bar(row, [], columns, "text") for row in rows])


def key_name(label: str) -> str:
    """urwid's name for the key with this label."""
    return _KEY_NAMES.get(label, label.lower().replace("+", " ") if len(label) > 1 else label)
