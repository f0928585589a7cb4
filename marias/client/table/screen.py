"""The table as an urwid widget."""

from collections.abc import Callable

import urwid
from twisted.internet.interfaces import IReactorTime

from marias.client.look import Look
from marias.client.table.model import TableModel
from marias.client.table.preferences import Preferences


class TableScreen(urwid.WidgetPlaceholder[urwid.Widget]):
    signals = ["message", "turn"]  # noqa: RUF012

    def __init__(
        self,
        model: TableModel,
        look: Look,
        send: Callable[[str], None],
        clock: IReactorTime,
        redraw: Callable[[], None],
        preferences: Preferences,
    ) -> None:
        super().__init__(urwid.SolidFill())
        self.model, self.look = model, look

    def hear(self, line: str) -> None:
        self.model.hear(line)

    def set_look(self, look: Look) -> None:
        self.look = look

    def keys(self) -> list[tuple[str, str]]:
        return []

    def close(self) -> None:
        """Stop every timer."""
