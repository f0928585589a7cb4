"""The operator's words to players. The classic dialect has no line for them."""

from marias.games import Refusal, Rule, Text
from marias.hall.players.session import Session
from marias.hall.players.sessions import Sessions
from marias.hall.storage import ChangeLog, MotdSet
from marias.protocol.content import MAX_CLIENT_LINE, printable
from marias.protocol.grammar import render
from marias.protocol.replies import Announcement

TOO_WORDY = Rule("tooWordy", "that text is too long")


class Notices:
    def __init__(self, sessions: Sessions, store: ChangeLog) -> None:
        self._sessions, self._store = sessions, store
        self.motd = ""

    def set_motd(self, text: str) -> None:
        self.motd = one_line(text, MAX_CLIENT_LINE)
        self._store.save([MotdSet(self.motd)], lambda: None)

    def greet(self, session: Session) -> None:
        """Once for each log-in, however often its connection is resumed."""
        if self.motd and not session.greeted:
            session.tell(Announcement(Text(self.motd)))
        session.greeted = True

    def broadcast(self, text: str) -> int:
        """Returns how many heard it."""
        line = render(Announcement(Text(one_line(text, MAX_CLIENT_LINE))))
        readers = [session for session in self._sessions.present if not session.classic]
        for reader in readers:
            reader.send(line)
        return len(readers)


def one_line(text: str, longest: int) -> str:
    line = printable(" ".join(text.split()))
    if len(line) > longest:
        raise Refusal(TOO_WORDY, f"{len(line)} characters, and {longest} are allowed")
    return line
