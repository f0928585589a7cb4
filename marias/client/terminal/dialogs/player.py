"""What one can do about another player."""

from collections.abc import Callable

from marias.client.connection.session import ClientSession
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.chat import ChatPanel
from marias.client.terminal.widgets.dialog import Dialog
from marias.protocol import commands
from marias.text.i18n import _


def player_dialog(
    name: str,
    session: ClientSession,
    chat: ChatPanel,
    show_deals: Callable[[str], object],
    show_statistics: Callable[[str], object],
) -> Dialog:
    muting = UserAction(_("Mute"), lambda: session.send(commands.Mute(name)))
    if name in chat.heard.muted:
        muting = UserAction(_("Unmute"), lambda: session.send(commands.Unmute(name)))
    actions = [
        UserAction(_("Message"), lambda: chat.start_typing(name)),
        muting,
        UserAction(_("Deals"), lambda: show_deals(name)),
        UserAction(_("Statistics"), lambda: show_statistics(name)),
        UserAction(_("Close")),
    ]
    return Dialog(name, [], actions, width=76)
