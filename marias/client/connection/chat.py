"""What is typed into the chat, and how its messages read."""

from collections import deque
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from marias.games import Text
from marias.games.message import Message
from marias.protocol import commands, replies
from marias.protocol.client import TableLine
from marias.protocol.content import name_key
from marias.protocol.table import SeatTaken, WatchersAre
from marias.text.i18n import _

_KEPT_NAMES, _KEPT_MESSAGES = 500, 100


class Room(Enum):
    TABLE = auto()
    LOBBY = auto()


Audience = Room | str
"""A room, or the name of one player."""


class Remark(NamedTuple):
    label: str
    text: str
    private: bool = False


class ChatModel:
    """What a session has heard of the chat and of those who can be written to."""

    def __init__(self) -> None:
        self.muted: tuple[str, ...] = ()
        self._names: deque[str] = deque(maxlen=_KEPT_NAMES)
        self._table = ""
        self._heard: deque[replies.TableChat] = deque(maxlen=_KEPT_MESSAGES)
        self._repeats: list[replies.TableChat] = []
        """Those that the server may tell again, now that we are back."""

    def hear(self, message: Message) -> Remark | None:
        self._names.extend(set(map(name_key, _names_in(message))).difference(self._names))
        match message:
            case replies.Greeting():
                self.muted = ()
            case replies.MutedAre(names):
                self.muted = names
            case replies.Joined(table) | replies.Watching(table):
                if table != self._table:
                    self._heard.clear()
                self._table, self._repeats = table, list(self._heard)
            case replies.EarlierChat(sender, text):
                return self._hear_earlier(replies.TableChat(sender, text))
            case replies.TableChat():
                self._heard.append(message)
        return _remark_in(message)

    def command_for(self, typed: str, audience: Audience) -> commands.Command:
        """A `ValueError` explains the slash commands to someone who has mistyped one."""
        typed = typed.strip()
        if typed.startswith("/") and not typed.startswith("//"):
            return _slash_command(typed, self._names)
        text = Text(typed.removeprefix("/"))
        if isinstance(audience, str):
            return commands.ChatTo(audience, text)
        return commands.ChatTable(text) if audience is Room.TABLE else commands.ChatLobby(text)

    def _hear_earlier(self, said: replies.TableChat) -> Remark | None:
        if said in self._repeats:
            del self._repeats[: self._repeats.index(said) + 1]
            return None
        self._repeats = []
        return self.hear(said)


def _names_in(message: Message) -> Collection[str]:
    match message:
        case replies.PlayersListed(_, names):
            return names
        case replies.TableChat(name) | replies.LobbyChat(name) | replies.PrivateChat(name):
            return [name]
        case TableLine(_, SeatTaken(_, name)):
            return [name]
        case TableLine(_, WatchersAre(_, names)):
            return names
    return ()


def _slash_command(typed: str, known: Collection[str]) -> commands.Command:
    """A name has `_` where its owner typed a space, and others may type the space too."""
    word, *rest = typed.split()
    match word.lower():
        case "/msg" if len(rest) > 1:
            lengths = range(len(rest), 1, -1)
            length = next((n for n in lengths if name_key("_".join(rest[:n])) in known), 1)
            if length < len(rest):
                text = typed.split(maxsplit=length + 1)[-1]
                return commands.ChatTo("_".join(rest[:length]), Text(text))
        case "/mute" if rest:
            return commands.Mute("_".join(rest))
        case "/unmute" if rest:
            return commands.Unmute("_".join(rest))
    raise ValueError(_("The chat commands are /msg NAME TEXT, /mute NAME and /unmute NAME."))


def prompt_for(audience: Audience) -> str:
    if isinstance(audience, str):
        return _("To {name} only:").format(name=audience)
    return _("To the table:") if audience is Room.TABLE else _("To the lobby:")


def _remark_in(message: Message) -> Remark | None:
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
