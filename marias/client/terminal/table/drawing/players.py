"""The list of players, with their scores and what they are doing."""

from collections.abc import Sequence
from typing import NamedTuple

from marias.client.terminal.table.drawing.surface import Area
from marias.games import Seat
from marias.presenters.money import money_text
from marias.presenters.presentation import LogLine
from marias.protocol.stake import Money
from marias.protocol.table_model import SeatedPlayer, TableModel
from marias.text.i18n import _


class Addressee(NamedTuple):
    """A name that was clicked."""

    name: str


class Viewpoint(NamedTuple):
    """What a drawing needs to know beyond the display."""

    me: str
    seat: Seat | None
    on_turn: str = ""
    stake: Money | None = None
    entries: Sequence[LogLine] = ()

    @classmethod
    def of(cls, model: TableModel, entries: Sequence[LogLine] = ()) -> "Viewpoint":
        on_turn = model.turn.name if model.turn else ""
        return cls(model.me, model.seat, on_turn, model.match.stake, entries)


def draw_name(area: Area, viewpoint: Viewpoint, name: str, right: bool = False) -> Area:
    """A name that can be clicked, marked if its player is on turn."""
    text, style = (f"► {name}", "accent") if name == viewpoint.on_turn else (name, "title")
    used = area.write(text, style, "right" if right else "left")
    if name != viewpoint.me:
        used.on_click(Addressee(name))
    return used


def draw_players(area: Area, model: TableModel) -> Area:
    """Returns the room that is left below."""
    viewpoint = Viewpoint.of(model)
    for y, seat in enumerate(model.names):
        player, row = model.players[seat], area.part(0, y, area.width - 1, 1)
        score = row.write(
            money_text(player.score, model.match.stake, signed=False), "title", "right"
        )
        note, style = _status(player, model)
        room = row.width - score.width - 1
        used = draw_name(row.part(0, 0, room - row.measure(note) - 1), viewpoint, player.name)
        row.part(used.width + 1, 0, room - used.width - 1).write(note, style)
    return area.part(0, len(model.players))


def _status(player: SeatedPlayer, model: TableModel) -> tuple[str, str]:
    if player.abandoned:
        return _("left"), "bad"
    if player.away:
        return _("away"), "bad"
    if player.ready:
        return _("ready"), "good"
    if player.level is not None:
        return _("bot"), "faint"
    return _("you") if player.name == model.me else "", "faint"
