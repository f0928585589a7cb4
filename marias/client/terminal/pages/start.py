"""The first screen."""

from collections.abc import Callable
from typing import Any

import urwid

from marias.client.look import Look
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.dialog import framed
from marias.client.terminal.widgets.page import Page
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.text.i18n import _

_WIDTH = 44
_BANNER = """\
                  ╱   ╲╱
┏┳┓ ┏━┓ ┏━┓  ╻  ┏━┓ ┏━┓
┃┃┃ ┣━┫ ┣┳┛  ┃  ┣━┫ ┗━┓
╹ ╹ ╹ ╹ ╹┗╸  ╹  ╹ ╹ ┗━┛"""


class StartPage(Page):
    def __init__(self, actions: Callable[[], list[UserAction]], ascii_only: bool) -> None:
        self._offer = actions
        self._banner = urwid.Text("", "center")
        self._draw_banner(ascii_only)
        super().__init__(self._lay_out())

    def reword(self) -> None:
        self._w = self._lay_out()

    def _lay_out(self) -> urwid.Widget:
        actions = self._actions = self._offer()
        picker: Picker[UserAction] = Picker(
            [Column(width=1), Column()], lambda action: action.run(), eager=True
        )
        picker.show([Row(action, (action.key, action.label)) for action in actions])
        rows = [
            self._banner,
            urwid.Text(("faint", _("Mariáš, Mau-Mau and other card games")), "center"),
            urwid.Divider(),
            framed(urwid.BoxAdapter(picker, len(actions))),
        ]
        return urwid.Filler(urwid.Padding(urwid.Pile(rows), "center", _WIDTH))

    def keys(self) -> Keys:
        return [("↑↓", _("Move")), ("Enter", _("Choose"))]

    def keypress(self, size: Any, key: str) -> str | None:
        for action in self._actions:
            if action.key == key:
                action.run()
                return None
        return super().keypress(size, key)

    def set_look(self, look: Look) -> None:
        self._draw_banner(look.ascii)

    def _draw_banner(self, ascii_only: bool) -> None:
        lines = _BANNER.splitlines()
        block = "\n".join(line.ljust(len(lines[0])) for line in lines)
        self._banner.set_text(("accent", "M A R I A S" if ascii_only else block))


class WaitPage(Page):
    def __init__(self, text: str, cancel: UserAction) -> None:
        super().__init__(urwid.Filler(urwid.Text(text, "center")))
        self._cancel = cancel

    def actions(self) -> list[UserAction]:
        return [self._cancel]
