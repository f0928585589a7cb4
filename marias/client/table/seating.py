"""What the host can do about the seats."""

from marias.client.i18n import N_, _
from marias.client.table.controls import Button
from marias.client.table.model import TableModel
from marias.wire.commands import AddBot, Level, RemoveBot, StartEarly

BOTS = {
    Level.NORMAL: N_("normal bot"),
    Level.EASY: N_("easy bot"),
    Level.STRONG: N_("strong bot"),
}


def seating_buttons(model: TableModel) -> list[Button]:
    if model.watching or model.host != model.me:
        return []
    buttons = []
    if model.free_seats:
        buttons += [
            Button(_("Add {bot}").format(bot=_(name)), command=AddBot(level))
            for level, name in BOTS.items()
        ]
        if model.gathering and _could_start(model):
            buttons.insert(1, Button(_("Start now"), command=StartEarly()))
    if not model.in_deal:
        bots = [player.name for player in model.players.values() if player.level is not None]
        buttons += [
            Button(_("Dismiss {name}").format(name=name), command=RemoveBot(name)) for name in bots
        ]
    return buttons


def _could_start(model: TableModel) -> bool:
    """Of an unknown game only the server can tell."""
    if model.game is None or model.rules is None:
        return True
    return len(model.players) >= model.game.players_needed(model.rules)
