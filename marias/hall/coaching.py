"""Hints during a deal, and reviews after it."""

import contextlib
from collections.abc import Iterator

from marias.bots.decisions import CannotReview
from marias.games import Refusal, Rule
from marias.hall.history import History
from marias.hall.jobs import HintJob, ReviewJob
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.table import Table
from marias.protocol import replies
from marias.protocol.coach import NoRetry

NO_HINTS = Rule("noHints", "this table does not allow hints")
NO_COACH = Rule("noCoach", "the coach does not know this game")
NOTHING_ASKED = Rule("nothingAsked", "there is no move to advise on")
STILL_THINKING = Rule("stillThinking", "the coach is still thinking about your last request")
NOT_REVIEWABLE = Rule("notReviewable", "the coach cannot review this deal")


class Coaching:
    def __init__(self, services: Services, history: History) -> None:
        self._services, self._history = services, history
        self._waiting: set[Session] = set()

    async def hint(self, session: Session, table: Table) -> None:
        question, expert = table.question_for(session), table.plugin.expert
        if not table.terms.hints:
            raise Refusal(NO_HINTS)
        if expert is None:
            raise Refusal(NO_COACH)
        if question is None or not table.summary.in_deal:
            raise Refusal(NOTHING_ASKED)
        job = HintJob(table.knowledge_for(question), self._services.random.getrandbits(64))
        with self._attending(session):
            lines = await self._services.thinking.run(job, table.plugin)
        if table.question_for(session) == question:
            for line in lines:
                session.tell(line)

    async def review(self, session: Session, deal_id: str) -> None:
        with self._attending(session):
            stored, seat = await self._history.own_deal(session, deal_id)
            record = stored.record
            plugin = self._services.catalog.get(record.game)
            if plugin is None or plugin.expert is None:
                raise Refusal(NO_COACH)
            try:
                job = ReviewJob(record.to_json(), seat)
                lines = await self._services.reviewing.run(job, plugin)
            except CannotReview as reason:
                raise Refusal(NOT_REVIEWABLE, str(reason)) from None
        if stored.open_early:
            session.tell(NoRetry())
        for line in (*lines, replies.ReviewEnd(record.id)):
            session.tell(line)

    @contextlib.contextmanager
    def _attending(self, session: Session) -> Iterator[None]:
        if session in self._waiting:
            raise Refusal(STILL_THINKING)
        self._waiting.add(session)
        try:
            yield
        finally:
            self._waiting.remove(session)
