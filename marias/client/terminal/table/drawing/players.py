"""The list of players, with their scores and what they are doing."""

from typing import NamedTuple

from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.money import money_text
from marias.protocol.table_model import SeatedPlayer, TableModel
from marias.text.i18n import _


class Addressee(NamedTuple):
    """A name that was clicked."""

    name: str


def draw_name(area: Area, model: TableModel, name: str, right: bool = False) -> Area:
    """A name that can be clicked, marked if its player is on turn."""
    on_turn = model.turn is not None and model.turn.name == name
    text, style = (f"► {name}", "accent") if on_turn else (name, "title")
    used = area.write(text, style, "right" if right else "left")
    if name != model.me:
        used.on_click(Addressee(name))
    return used


def draw_players(area: Area, model: TableModel) -> Area:
    """Returns the room that is left below."""
    for y, seat in enumerate(model.names):
        player, row = model.players[seat], area.part(0, y, area.width - 1, 1)
        score = row.write(
            money_text(player.score, model.match.stake, signed=False), "title", "right"
        )
        note, style = _status(player, model)
        room = row.width - score.width - 1
        used = draw_name(row.part(0, 0, room - row.measure(note) - 1), model, player.name)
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
