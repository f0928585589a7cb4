"""The list of lessons, with the player's progress."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import urwid

from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.dialog import framed
from marias.client.terminal.widgets.page import Page
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.text.i18n import _, current_locale

_WIDTH, _SUMMARY_ROWS = 64, 3


class CourseEntry(NamedTuple):
    label: str
    summary: str
    run: Callable[[], object]
    done: bool = False


class CoursePage(Page):
    """The cursor starts on the first entry that is not done."""

    def __init__(
        self,
        heading: Callable[[], str],
        entries: Callable[[], Sequence[CourseEntry]],
        actions: Callable[[], list[UserAction]],
    ) -> None:
        self._heading, self._entries, self._actions = heading, entries, actions
        self._picker: Picker[CourseEntry] = Picker(
            [Column(width=1), Column()], lambda entry: entry.run(), eager=True
        )
        self._summary = urwid.Text("")
        super().__init__(self._lay_out())

    def refresh(self) -> None:
        self._w = self._lay_out()

    def reword(self) -> None:
        self.refresh()

    def keys(self) -> Keys:
        return [("↑↓", _("Move")), ("Enter", _("Choose"))]

    def actions(self) -> list[UserAction]:
        return self._actions()

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        self._summary.set_text(self._picker.chosen.summary if self._picker.chosen else "")
        return super().render(size, focus)

    def _lay_out(self) -> urwid.Widget:
        entries, tick = self._entries(), "*" if current_locale().ascii else "✓"
        self._picker.show(
            [Row(entry, (tick * entry.done, entry.label)) for entry in entries],
            next(entry for entry in entries if not entry.done),
        )
        summary = urwid.Filler(urwid.Padding(self._summary, left=2, right=2), "top")
        rows = [
            framed(urwid.BoxAdapter(self._picker, len(entries)), self._heading()),
            urwid.BoxAdapter(summary, _SUMMARY_ROWS),
        ]
        return urwid.Filler(urwid.Padding(urwid.Pile(rows), "center", _WIDTH))
