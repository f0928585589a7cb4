"""A table's last messages, for players whose connection dropped while they were written."""

from collections.abc import Iterable
from typing import NamedTuple

from marias.games import Text
from marias.hall.players.session import Session
from marias.protocol.content import name_key
from marias.protocol.replies import EarlierChat

MESSAGES_KEPT = 30


class _Message(NamedTuple):
    line: EarlierChat
    readers: tuple[str, ...]
    """By player id, so that nobody reads what was written before they came."""


class RecentChat:
    def __init__(self) -> None:
        self._messages: list[_Message] = []

    def note(self, sender: Session, text: Text, listeners: Iterable[Session]) -> None:
        readers = (s.player_id for s in listeners if s.seated and sender.key not in s.muted)
        self._messages.append(_Message(EarlierChat(sender.name, text), tuple(readers)))
        del self._messages[:-MESSAGES_KEPT]

    def repeat_to(self, session: Session) -> None:
        for line, readers in self._messages:
            if session.player_id in readers and name_key(line.sender) not in session.muted:
                session.tell(line)
