"""What is typed into the chat, and how its messages read."""

from enum import Enum, auto
from typing import NamedTuple

from marias.client.i18n import _
from marias.games import Text
from marias.games.message import Message
from marias.wire import commands, replies


class Room(Enum):
    TABLE = auto()
    LOBBY = auto()


Audience = Room | str
"""A room, or the name of one player."""


class Remark(NamedTuple):
    label: str
    text: str
    private: bool = False


def command_for(typed: str, audience: Audience) -> commands.Command:
    """A `ValueError` explains the slash commands to someone who has mistyped one."""
    typed = typed.strip()
    if typed.startswith("/") and not typed.startswith("//"):
        return _slash_command(typed)
    text = Text(typed.removeprefix("/"))
    if isinstance(audience, str):
        return commands.ChatTo(audience, text)
    return commands.ChatTable(text) if audience is Room.TABLE else commands.ChatLobby(text)


def _slash_command(typed: str) -> commands.Command:
    word, *rest = typed.split(maxsplit=2)
    match word.lower(), rest:
        case "/msg", [name, text]:
            return commands.ChatTo(name, Text(text))
        case "/mute", [name]:
            return commands.Mute(name)
        case "/unmute", [name]:
            return commands.Unmute(name)
    raise ValueError(_("The chat commands are /msg NAME TEXT, /mute NAME and /unmute NAME."))


def prompt_for(audience: Audience) -> str:
    if isinstance(audience, str):
        return _("To {name} only:").format(name=audience)
    return _("To the table:") if audience is Room.TABLE else _("To the lobby:")


def remark_in(message: Message) -> Remark | None:
    match message:
        case replies.TableChat(sender, text):
            return Remark(f"{sender}:", text)
        case replies.LobbyChat(sender, text):
            return Remark(_("[lobby] {name}:").format(name=sender), text)
        case replies.PrivateChat(sender, text):
            return Remark(_("[private] {name}:").format(name=sender), text, private=True)
        case replies.PrivateChatSent(name, text):
            return Remark(_("[to {name}]").format(name=name), text, private=True)
        case replies.Announcement(text):
            return Remark(_("[server]"), _notice(text), private=True)
    return None


def _notice(text: str) -> str:
    """The server's own words are constant, and an operator's may follow their first sentence."""
    sentence, space, rest = text.partition(". ")
    return _(text) if _(text) != text or not space else f"{_(f'{sentence}.')} {rest}"
