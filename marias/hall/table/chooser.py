"""Asks the right bot for a seat's move, and makes sure that a legal one comes back."""

from collections.abc import Hashable
from random import Random

from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.games import Answer, Question
from marias.hall.jobs import MoveJob
from marias.hall.limits.shares import asked_by
from marias.hall.services import Services
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.plan import TablePlan
from marias.hall.table.repeatable import heard_by, seed_for
from marias.protocol.commands import Level


class Chooser:
    _log = Logger()

    def __init__(self, broadcaster: Broadcaster, plan: TablePlan, services: Services) -> None:
        self._broadcaster, self._services = broadcaster, services
        self._plugin = services.catalog[plan.game]
        self._repeatable = plan.shared if plan.own_pace else None
        self._last_thought: tuple[Hashable, Deferred[Answer]] | None = None

    def choose(self, question: Question) -> Answer:
        """A quick bot's move. On a person's account it never makes a bold one."""
        level = self._broadcaster.snapshot.seating[question.seat].level
        if level is None:
            meek = tuple(answer for answer in question.answers if not answer.bold)
            question = question._replace(answers=meek or question.answers[:1])
        if len(question.answers) == 1:
            return question.answers[0]
        bots = self._plugin.bots
        try:
            strategy = bots.get(level or Level.NORMAL, bots[Level.NORMAL])
            view = self._broadcaster.view(question.seat)
            return _legal(strategy(view, question, self._chance(question)), question)
        except Exception:
            return self._fall_back(Failure(), question)

    def start_thinking(self, question: Question) -> Deferred[Answer] | None:
        """`None` leaves the move to `choose`, as does a strong bot when the pool is swamped."""
        strong = self._broadcaster.snapshot.seating[question.seat].level is Level.STRONG
        if not (strong and len(question.answers) > 1):
            return None
        if self._repeatable and self._plugin.expert:
            return self._think_fully(question)
        with asked_by(self._broadcaster.household):
            return self._think(question) if self._services.thinking.has_room else None

    def _think(self, question: Question) -> Deferred[Answer] | None:
        if self._plugin.expert is None:
            return None
        thought = self._services.thinking.run(self._job(question), self._plugin)
        return thought.addErrback(self._fall_back, question)

    def _think_fully(self, question: Question) -> Deferred[Answer]:
        """However long the queue is. So one who comes and goes must not start it again."""
        snapshot = self._broadcaster.snapshot
        move = snapshot.deals, heard_by(snapshot, question.seat), question.seat
        if self._last_thought is None or self._last_thought[0] != move:
            with asked_by(self._broadcaster.household):
                thought = self._services.thinking.run_fully(self._job(question), self._plugin)
            self._last_thought = move, thought.addErrback(self._fall_back, question)
        return _copy_of(self._last_thought[1])

    def _job(self, question: Question) -> MoveJob:
        return MoveJob(self._broadcaster.knowledge_for(question), self._seed(question))

    def _seed(self, question: Question) -> int:
        if self._repeatable is None:
            return self._services.random.getrandbits(64)
        return seed_for(self._repeatable, self._broadcaster.snapshot, question.seat)

    def _chance(self, question: Question) -> Random:
        return Random(self._seed(question)) if self._repeatable else self._services.random

    def _fall_back(self, why: Failure, question: Question) -> Answer:
        self._log.failure("A bot failed, and gives its first legal answer", why)
        return question.answers[0]


def _legal(answer: Answer, question: Question) -> Answer:
    if answer not in question.answers:
        raise ValueError(f"{answer!r} does not answer {question.word}")
    return answer


def _copy_of(thought: Deferred[Answer]) -> Deferred[Answer]:
    def pass_on(answer: Answer) -> Answer:
        copy.callback(answer)
        return answer

    copy: Deferred[Answer] = Deferred()
    thought.addCallback(pass_on)
    return copy
