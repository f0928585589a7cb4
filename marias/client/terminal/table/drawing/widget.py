"""An urwid box widget that paints itself on a surface."""

from collections.abc import Hashable

import urwid

from marias.client.look import Look
from marias.client.terminal.table.drawing.surface import Area, Surface

_LEFT_BUTTON = 1
_WHEEL = {4: "up", 5: "down"}


class PaintedWidget(urwid.Widget):
    _sizing = frozenset([urwid.BOX])
    _selectable = True
    # The model and the preferences change behind the widget's back, and painting is quick.
    no_cache = ["render"]  # noqa: RUF012

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self._surface: Surface | None = None

    @property
    def customary_deck(self) -> str:
        raise NotImplementedError

    def paint(self, whole: Area) -> None:
        raise NotImplementedError

    def take_key(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        raise NotImplementedError

    def take_click(self, target: Hashable) -> None:
        raise NotImplementedError

    def set_look(self, look: Look) -> None:
        self.look = look

    def reword(self) -> None:
        """The language has changed."""

    def render(self, size: tuple[int, ...], focus: bool = False) -> urwid.Canvas:
        width, height = size
        self._surface = Surface(width, height, self.look, self.look.deck_or(self.customary_deck))
        self.paint(self._surface.whole)
        return self._surface.canvas()

    def keypress(self, size: tuple[int, ...], key: str) -> str | None:
        return None if self.take_key(key) else key

    def mouse_event(
        self, size: tuple[int, ...], event: str, button: int, col: int, row: int, focus: bool
    ) -> bool:
        if event != "mouse press" or self._surface is None:
            return False
        if button == _LEFT_BUTTON:
            # What the user aimed at is what was drawn last, whatever has happened since.
            self.take_click(self._surface.target_at(col, row))
            return True
        return button in _WHEEL and self.take_key(_WHEEL[button])
