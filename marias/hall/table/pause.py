"""Whether play at a table stands still, and why."""

from marias.games import Question, Refusal, Rule, Text
from marias.hall.players.session import Session
from marias.hall.storage import CANNOT_SAVE, ChangeLog
from marias.hall.table.broadcaster import Broadcaster
from marias.protocol import replies, table

PAUSED = Rule("paused", "play at this table is paused")
PAUSES = (PAUSED, CANNOT_SAVE)
"""An answer refused by one of these rules is asked for again when play goes on."""


class Pause:
    """A failing store pauses all tables, an operator or owner one, a drain those between deals."""

    def __init__(self, broadcaster: Broadcaster, store: ChangeLog) -> None:
        self._broadcaster, self._store = broadcaster, store
        self.by_operator: str | None = None
        self.by_owner: str | None = None
        self.between_deals: str | None = None
        self.cause: Refusal | None = None
        self._held_up: dict[Session, Question] = {}

    def update(self) -> None:
        """Find the cause anew, and tell the table if it has changed."""
        before, self.cause = self.cause, self._find_cause()
        if str(before) == str(self.cause):
            return
        if self.cause is None:
            self._broadcaster.announce(table.Continued())
            self._store.save((), self._ask_held_up)
        else:
            for session in self._broadcaster.listeners:
                self.explain(session)

    def allows_new_deal(self) -> bool:
        """Asked by the state, which may have ended a deal that the broadcaster still shows."""
        return self.by_operator is None and self.by_owner is None and self.between_deals is None

    def explain(self, session: Session) -> None:
        if self.cause is not None:
            kind = replies.BadCommand if session.classic else table.Paused
            session.tell(kind(Text(str(self.cause))))

    def hold_up(self, session: Session) -> None:
        """Remember to ask this player again after the pause."""
        if question := self._broadcaster.question_for(session):
            self._held_up[session] = question

    def _find_cause(self) -> Refusal | None:
        if self._store.trouble is not None:
            return Refusal(CANNOT_SAVE, self._store.trouble)
        if self.by_operator is not None:
            return Refusal(PAUSED, self.by_operator)
        if self.by_owner is not None:
            return Refusal(PAUSED, self.by_owner)
        if self.between_deals is not None and not self._broadcaster.snapshot.in_deal:
            return Refusal(PAUSED, self.between_deals)
        return None

    def _ask_held_up(self) -> None:
        held_up, self._held_up = self._held_up, {}
        for session, question in held_up.items():
            if self._broadcaster.question_for(session) == question:
                self._broadcaster.ask_again(session)
