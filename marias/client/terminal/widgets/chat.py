"""The chat: what was said, and the line being typed."""

from collections.abc import Callable
from typing import Any

import urwid

from marias.client.connection.chat import Audience, ChatModel, Remark, Room, prompt_for
from marias.client.look.cells import width
from marias.client.terminal.widgets.action import Keys, is_click, wheel_step
from marias.client.terminal.widgets.controls import Field
from marias.client.terminal.widgets.log import Log
from marias.protocol.commands import Command
from marias.text.i18n import _

MAX_MESSAGE = 400
_RECENT_NAMES = 4


class ChatPanel(urwid.WidgetWrap[Any]):
    """Only the player changes where a message goes, or whether they are typing."""

    def __init__(self, send: Callable[[Command], bool], rooms: Callable[[], list[Room]]) -> None:
        self._send, self._rooms = send, rooms
        self.heard = ChatModel()
        self.log = Log()
        self.field = Field(limit=MAX_MESSAGE)
        self.typing = False
        self.enlarged = False
        self._audience: Audience = Room.LOBBY
        self._names: list[str] = []
        super().__init__(urwid.Padding(self.log, left=1))

    def note(self, text: str, style: str = "faint") -> None:
        self.log.add((style, text))

    def show(self, remark: Remark) -> None:
        style = "accent" if remark.private else "title"
        self.log.add([(style, remark.label), ("text", f" {remark.text}")])

    def remember(self, name: str) -> None:
        """Offer this player among the audiences."""
        self._names = [name, *(other for other in self._names if other != name)][:_RECENT_NAMES]

    def start_typing(self, name: str | None = None) -> None:
        """A draft keeps its audience, unless a name is given."""
        if name:
            self.remember(name)
        self.typing = True
        self._address(name or (self._audience if self.field.value else self._rooms()[0]))

    def stop_typing(self) -> None:
        self.typing = self.enlarged = False
        self.log.scroll_to_end()
        self._w = urwid.Padding(self.log, left=1)

    def scroll_page(self, direction: int) -> None:
        if not self.typing:
            self.start_typing()
        if self.enlarged or direction > 0:
            self.log.scroll_page(direction)
        self.enlarged = self.enlarged or direction < 0

    def keys(self) -> Keys:
        sending = [("Enter", _("Send")), ("Esc", _("Back"))]
        return [*sending, ("↑↓", _("To whom")), ("PgUp", _("Older")), ("PgDn", _("Newer"))]

    def keypress(self, size: Any, key: str) -> str | None:
        if key in ("esc", "tab", "shift tab"):
            self.stop_typing()
        elif key == "enter":
            self._submit()
        elif key in ("up", "down"):
            audiences = list(dict.fromkeys([*self._rooms(), *self._names, self._audience]))
            step = 1 if key == "down" else -1
            self._address(audiences[(audiences.index(self._audience) + step) % len(audiences)])
        elif key in ("page up", "page down"):
            self.scroll_page(1 if key == "page down" else -1)
        else:
            self.field.keypress(size[:1], key)
        return None

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        if wheel_step(event, button) < 0 and not self.enlarged:
            self.scroll_page(-1)
        elif is_click(event, button) and not self.typing:
            self.start_typing()
        else:
            super().mouse_event(size, event, button, col, row, focus)
        return True

    def _address(self, audience: Audience) -> None:
        self._audience = audience
        prompt = f" {prompt_for(audience)} "
        label = (width(prompt), urwid.Text(("accent", prompt), wrap="clip"))
        line = urwid.Columns([label, urwid.AttrMap(self.field, "field")])
        self._w = urwid.Pile([urwid.Padding(self.log, left=1), ("pack", line)], focus_item=1)

    def _submit(self) -> None:
        if not self.field.value:
            return
        try:
            if self._send(self.heard.command_for(self.field.value, self._audience)):
                self.field.set_edit_text("")
        except ValueError as error:
            self.note(str(error), "bad")
        self.log.scroll_to_end()
