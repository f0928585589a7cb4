"""The protocol console: every line as it goes over the wire, and a field to send one."""

from collections.abc import Callable
from typing import Any

import urwid

from marias.client.connection.news import Traffic
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.controls import Field
from marias.client.terminal.widgets.dialog import framed
from marias.client.terminal.widgets.log import Log
from marias.client.terminal.widgets.page import Page
from marias.protocol.content import MAX_CLIENT_LINE
from marias.text.i18n import _


class ConsolePage(Page):
    def __init__(self, send: Callable[[str], bool], leave: Callable[[], None]) -> None:
        self._send, self._leave = send, leave
        self._log = Log()
        self._field = Field(limit=MAX_CLIENT_LINE)
        self._last_sent = ""
        prompt = urwid.Columns([(2, urwid.Text(">")), urwid.AttrMap(self._field, "field")])
        self._pile = urwid.Pile([self._log, ("pack", prompt)], focus_item=1)
        super().__init__(self._pile)
        self.reword()

    def reword(self) -> None:
        self._w = framed(self._pile, _("Protocol console"))

    def show(self, traffic: Traffic) -> None:
        sign, style = (">", "accent") if traffic.sent else ("<", "text")
        self._log.add((style, f"{sign} {traffic.line}"))

    @property
    def field(self) -> Field:
        return self._field

    def keys(self) -> Keys:
        scrolling = [("PgUp", _("Older")), ("PgDn", _("Newer"))]
        return [("Enter", _("Send")), ("↑", _("Last line")), *scrolling]

    def actions(self) -> list[UserAction]:
        return [UserAction(_("Back"), self._leave, "Esc")]

    def keypress(self, size: Any, key: str) -> str | None:
        if key == "enter":
            if self._field.value and self._send(self._field.value):
                self._last_sent = self._field.value
                self._field.set_edit_text("")
                self._log.scroll_to_end()
        elif key == "up":
            self._field.set_edit_text("")
            self._field.insert_text(self._last_sent)
        elif key in ("page up", "page down"):
            self._log.scroll_page(1 if key == "page down" else -1)
        else:
            return self._field.keypress(size[:1], key)
        return None
