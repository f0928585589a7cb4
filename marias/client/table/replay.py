"""Stepping through a finished deal with all cards open."""

import urwid

from marias.client.look import Look
from marias.games.game import AnyGame
from marias.wire.record import DealRecord


class ReplayScreen(urwid.WidgetPlaceholder[urwid.Widget]):
    """Raises `BadRecord` if the record cannot be read."""

    def __init__(self, record: DealRecord, game: AnyGame, look: Look) -> None:
        super().__init__(urwid.SolidFill())
        self.frames, self.look = record.frames(game), look

    def set_look(self, look: Look) -> None:
        self.look = look

    def keys(self) -> list[tuple[str, str]]:
        return []
