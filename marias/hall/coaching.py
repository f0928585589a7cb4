"""Hints during a deal, and reviews after it."""

import contextlib
from collections.abc import Iterator
from random import Random

from marias.bots.coach import expectations, review
from marias.bots.coach_lines import hint_lines, review_lines
from marias.bots.decisions import CannotReview
from marias.bots.hints import hint
from marias.bots.puzzles import puzzles_of_mistakes
from marias.games import Refusal, Rule, Seat
from marias.hall.history import History
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.table import Table
from marias.plugin import GamePlugin
from marias.protocol import replies
from marias.protocol.coach import NoRetry, PuzzleFound
from marias.records.record import DealRecord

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
        view = table.view_for(question.seat)
        random = Random(self._services.random.getrandbits(64))
        with self._attending(session):
            advice = await self._services.thinking.run(
                lambda effort: hint(expert, view, question, random, effort)
            )
        if table.question_for(session) == question:
            for line in hint_lines(advice):
                session.tell(line)

    async def review(self, session: Session, deal_id: str) -> None:
        with self._attending(session):
            stored, seat = await self._history.own_deal(session, deal_id)
            record = stored.record
            plugin = self._services.catalog.get(record.game)
            if plugin is None or plugin.expert is None:
                raise Refusal(NO_COACH)
            try:
                # Always at full effort, so that a deal always gets the same verdicts.
                lines = await self._services.reviewing.run(
                    lambda _: _reviewed(record, plugin, seat)
                )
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


def _reviewed(record: DealRecord, plugin: GamePlugin, seat: Seat) -> list[replies.Reply]:
    verdicts = review(record, plugin, seat)
    puzzles = puzzles_of_mistakes(record, plugin, seat, verdicts)
    return [
        *review_lines(verdicts, expectations(record, plugin, seat, verdicts)),
        *(PuzzleFound(puzzle.word()) for puzzle in puzzles),
    ]
