"""The window: the menu bar, a page, the chat, the key line, and the dialogs over them."""

import functools
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import urwid

from marias.client.look import Look
from marias.client.look.cells import fitted, width
from marias.client.terminal.widgets.action import Keys, UserAction, is_click
from marias.client.terminal.widgets.ascii import in_ascii, with_simple_emoji
from marias.client.terminal.widgets.bar import Bar, BarItem, key_items, key_name
from marias.client.terminal.widgets.chat import ChatPanel
from marias.client.terminal.widgets.controls import Field
from marias.client.terminal.widgets.dialog import Layer, framed
from marias.client.terminal.widgets.menu import Menu, OpenMenu
from marias.client.terminal.widgets.page import Page
from marias.text.i18n import _

MIN_COLUMNS, MIN_ROWS = 80, 24
_ENLARGED_CHAT_ROWS = 14
_WAITING_NOTICES = 8
_LASTING_KEYS = ("e", "g", "r", "q")


class Window(urwid.Widget):
    """Laid out anew for each frame, so it needs no telling when something has changed."""

    _sizing = frozenset([urwid.BOX])
    _selectable = True
    no_cache = ["render"]  # noqa: RUF012

    def __init__(self, look: Look, redraw: Callable[[], None]) -> None:
        super().__init__()
        self.look = look
        self.redraw = redraw
        self.menus: Callable[[], Sequence[Menu]] = list
        self.actions: Callable[[], list[UserAction]] = list
        """Those that work on every page."""
        self.status: Callable[[], tuple[str, str]] = lambda: ("bar", "")
        self.chat: ChatPanel | None = None
        self._pages = [Page(urwid.SolidFill())]
        self._layers: list[Layer] = []
        self._notices: deque[Layer] = deque(maxlen=_WAITING_NOTICES)
        self._size = (MIN_COLUMNS, MIN_ROWS)

    @property
    def page(self) -> Page:
        return self._pages[-1]

    @property
    def layer(self) -> Layer | None:
        self._layers = [layer for layer in self._layers if not layer.closed]
        if self._notices and not (self._layers or self._typing or self.page.field):
            self._layers.append(self._notices.popleft())
        return self._layers[-1] if self._layers else None

    def show(self, page: Page) -> None:
        """Change the lowest page. Those that the player has put over it stay."""
        self._pages[0].close()
        self._pages[0] = page

    def push(self, page: Page) -> None:
        self._pages.append(page)

    def pop(self) -> None:
        self._pages.pop().close()

    def pop_all(self) -> None:
        while len(self._pages) > 1:
            self.pop()

    def put_aside(self) -> None:
        """Close what covers the lowest page, but for a field in which the player is typing."""
        if not (self.layer and self.layer.field):
            for layer in reversed(self._layers):
                layer.close()
        if not self.page.field:
            self.pop_all()

    def open(self, layer: Layer) -> None:
        layer.closed = False
        self._layers.append(layer)
        self.redraw()

    def notify(self, layer: Layer) -> None:
        """Open a dialog that the player did not ask for, once they are not busy."""
        self._notices.append(layer)
        self.redraw()

    def clear(self) -> None:
        """Close the dialogs, the pages and the chat."""
        for layer in self._layers:
            layer.close()
        self.pop_all()
        self.show(Page(urwid.SolidFill()))
        self.chat = None

    def set_look(self, look: Look) -> None:
        self.look = look
        for page in self._pages:
            page.set_look(look)

    def reword(self) -> None:
        for page in self._pages:
            page.reword()

    def paste(self, text: str) -> None:
        if field := self._field:
            field.insert_text(text)

    def page_keys(self) -> Keys:
        actions = [action for action in self.page.actions() if action.enabled]
        first_keys = {action.label: action.key for action in reversed(actions)}
        return [*self.page.keys(), *((key, label) for label, key in reversed(first_keys.items()))]

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        self._size = size
        # urwid reuses the canvases of unchanged widgets only while somebody holds them.
        self._frame = urwid.AttrMap(self._layout(), "text").render(size, focus)
        return in_ascii(self._frame) if self.look.ascii else with_simple_emoji(self._frame)

    def keypress(self, size: Any, key: str) -> str | None:
        self._size = size
        if key == "ctrl l" or self._cramped:
            return key
        if self.layer:
            self.layer.keypress((), key)
            if key != "esc":
                self.page.uncover()
        elif self.chat and self._typing and key not in ("f1", "f2", "f10"):
            self.chat.keypress(size, key)
        else:
            self._press_on_page(key)
        return None

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        self._size = size
        layer = self.layer
        taken = self._layout().mouse_event(size, event, button, col, row, focus)
        if layer and is_click(event, button):
            self.page.uncover()
        if layer and is_click(event, button) and not taken:
            layer.clicked_outside()
        elif is_click(event, button) and self.chat and self.chat.enlarged and not taken:
            self.chat.stop_typing()
        return True

    @property
    def _cramped(self) -> bool:
        return self._size[0] < MIN_COLUMNS or self._size[1] < MIN_ROWS

    @property
    def _chat_rows(self) -> int:
        return self.page.chat_rows(self._size[1]) if self.chat else 0

    @property
    def _typing(self) -> bool:
        return bool(self.chat and self.chat.typing and self._chat_rows)

    @property
    def _field(self) -> Field | None:
        if self.layer:
            return self.layer.field
        return self.chat.field if self.chat and self._typing else self.page.field

    def _press_on_page(self, key: str) -> None:
        is_text = self.page.field is not None and len(key) == 1
        key = {"f1": "?", "tab": "t"}.get(key, key)
        for action in () if is_text else (*self.page.actions(), *self.actions()):
            if action.enabled and key_name(action.key) == key:
                action.run()
                return
        chat = self.chat if self._chat_rows else None
        if chat and key == "t":
            chat.start_typing()
            return
        columns, rows = self._size
        unused = self.page.keypress((columns, rows - 2 - self._chat_rows), key)
        if unused in ("esc", "f10"):
            self._open_menu(0)
        elif chat and unused == "page up":
            chat.scroll_page(-1)

    def _open_menu(self, index: int) -> None:
        layer = self.layer
        if isinstance(layer, OpenMenu):
            layer.close()
        if layer is None or (isinstance(layer, OpenMenu) and layer.index != index):
            self.open(OpenMenu(self.menus(), index))

    def _layout(self) -> urwid.Widget:
        if self._cramped:
            plea = _("Please enlarge the window to {columns}×{rows}.")
            lines = plea.format(columns=MIN_COLUMNS, rows=MIN_ROWS), _("Ctrl+C quits.")
            return urwid.Filler(urwid.Text("\n".join(lines), "center"))
        body = self._page_and_chat()
        if self.layer:
            for layer in self._layers:
                body = layer.over(body)
        return urwid.Pile([("pack", self._menu_bar()), body, ("pack", self._key_line())], 1)

    def _page_and_chat(self) -> urwid.Widget:
        if not (self.chat and self._chat_rows):
            return self.page
        if not self.chat.enlarged:
            return urwid.Pile([self.page, (self._chat_rows, self.chat)], int(self._typing))
        below = urwid.Pile([self.page, (self._chat_rows, urwid.SolidFill())])
        rows = max(_ENLARGED_CHAT_ROWS, self._chat_rows + 2)
        box = framed(self.chat, _("Chat"))
        return urwid.Overlay(box, below, "left", self._size[0], "bottom", rows)

    def _menu_bar(self) -> Bar:
        menus, layer = self.menus(), self.layer
        opened = layer.index if isinstance(layer, OpenMenu) else None
        titles = [
            BarItem(
                [("focus" if index == opened else "bar", f" {menu.title} ")],
                functools.partial(self._open_menu, index),
            )
            for index, menu in enumerate(menus)
        ]
        titles.append(BarItem([("bar.key", " F10 ")], functools.partial(self._open_menu, 0)))
        style, status = self.status()
        room = min(self._size[0] - sum(title.width for title in titles) - 2, width(status))
        right = [BarItem([(style, f" {fitted(status, room)} ")])] if room > 0 else []
        return Bar(titles, right, self._size[0])

    def _key_line(self) -> Bar:
        """The ways out and to any kind of help are on the right, and are never dropped."""
        lasting = [("F1" if self._field else "?", _("Help"))]
        if self.layer:
            keys, lasting = self.layer.keys(), []
        elif self.chat and self._typing:
            keys = self.chat.keys()
        else:
            keys = self.page_keys()
            chat = [("t", _("Chat"))] if self._chat_rows else []
            lasting = [*chat, *(key for key in keys if key[0] in _LASTING_KEYS), *lasting]
        press = functools.partial(self.keypress, self._size)
        passing = [key for key in keys if key not in lasting]
        return Bar(key_items(passing, press), key_items(lasting, press), self._size[0])
