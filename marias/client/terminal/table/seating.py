"""What the host can do about the seats."""

from marias.client.terminal.table.controls import AnswerButton
from marias.protocol.commands import AddBot, Level, RemoveBot, StartEarly
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_, _

_ADD = {Level.NORMAL: N_("Add a bot"), Level.EASY: N_("Easy bot"), Level.STRONG: N_("Strong bot")}


def seating_buttons(model: TableModel) -> list[AnswerButton]:
    if model.watching or model.host != model.me:
        return []
    buttons = []
    if model.free_seats:
        levels = [level for level in _ADD if level in model.bots.levels]
        buttons += [AnswerButton(_(_ADD[level]), command=AddBot(level)) for level in levels]
        if model.gathering and _could_start(model):
            buttons.insert(1, AnswerButton(_("Start now"), command=StartEarly()))
    if not model.in_deal:
        bots = [player.name for player in model.players.values() if player.level is not None]
        buttons += [
            AnswerButton(_("Dismiss {name}").format(name=name), command=RemoveBot(name))
            for name in bots
        ]
    return buttons


def _could_start(model: TableModel) -> bool:
    """Of an unknown game only the server can tell."""
    if model.game is None or model.rules is None:
        return True
    return len(model.players) >= model.game.players_needed(model.rules)
