"""What fills the window between the menu bar and the chat."""

from typing import Any

import urwid

from marias.client.look import Look
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.controls import Field


class Page(urwid.WidgetWrap[Any]):
    def selectable(self) -> bool:
        return True

    def keys(self) -> Keys:
        """The keys that the page's own widgets take just now."""
        return []

    def actions(self) -> list[UserAction]:
        """Each with its key, which the widgets never see."""
        return []

    def chat_rows(self, screen_rows: int) -> int:
        return 0

    @property
    def field(self) -> Field | None:
        """Where typing goes."""
        return None

    def set_look(self, look: Look) -> None:
        pass

    def reword(self) -> None:
        """The language has changed."""

    def uncover(self) -> None:
        """A key or click has closed what lay over it, and may well come twice."""

    def close(self) -> None:
        pass
