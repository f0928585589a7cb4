"""The jobs that wait for workers, or are with them.

They wait here and not in Valkey, so that households take turns and a job's effort is decided late.
Each ends exactly once, and whatever arrives for it after that is ignored.
"""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer
from marias.games import Refusal
from marias.hall.jobs import Job
from marias.hall.limits.fair_queue import FairQueue
from marias.hall.limits.shares import ASKER, Shares
from marias.hall.thinking import Unanswered, effort_for
from marias.plugin import GamePlugin
from marias.server.workers.roster import Roster
from marias.server.workers.streams import JobAnswer

T = TypeVar("T")

JOBS_A_WORKER = 2
"""One to think about, and one that is there when it has finished."""

Send = Callable[[str, str, float, Any], Callable[[], object]]
"""Takes an id, a game, an effort and a job, and returns a way to withdraw them."""


class JobEnd(StrEnum):
    ANSWERED = "answered"
    LATE = "late"
    LOST = "lost"
    """A worker or Valkey has gone."""
    FAILED = "failed"
    REFUSED = "refused"
    """The answer has not passed the check."""


@dataclass
class _OpenJob:
    job: Job[Any]
    plugin: GamePlugin
    household: str | None
    asked_at: float
    deadline: Timer
    answered: Deferred[Any] = field(default_factory=Deferred)
    turn: Deferred[Any] = field(init=False)
    withdraw: Callable[[], object] | None = None
    """It has one once it is sent."""


def _at_once(function: Callable[..., Any], *arguments: Any) -> Deferred[Any]:
    """Sending a job takes no thread."""
    return maybeDeferred(function, *arguments)


class WorkerQueue:
    """A `RemoteQueue`. `patience` is in seconds from the asking, so it covers the wait here too."""

    def __init__(
        self, clock: IReactorTime, shares: Shares, roster: Roster, send: Send, patience: float
    ) -> None:
        self._clock, self._shares, self._send, self._patience = clock, shares, send, patience
        self.roster = roster
        self._turns = FairQueue(_at_once, 0)
        self._open: dict[str, _OpenJob] = {}
        self.workers = 0
        self.ends: Counter[JobEnd] = Counter()
        self.answer_seconds = 0.0

    @property
    def unfinished(self) -> Counter[str | None]:
        return self._turns.unfinished

    def ask(self, job: Job[T], plugin: GamePlugin, fully: bool) -> Deferred[T]:
        job_id = secrets.token_hex(8)
        deadline = Timer(self._clock, partial(self.take_back, job_id, JobEnd.LATE))
        deadline.start(self._patience)
        opened = _OpenJob(job, plugin, ASKER.get(), self._clock.seconds(), deadline)
        self._open[job_id] = opened
        opened.turn = self._turns(self._start, job_id, fully)
        return opened.turn

    def hear(self, answer: JobAnswer) -> None:
        if (opened := self._open.get(answer.id)) is not None:
            self._shares.run(opened.household, self._check, opened, answer)

    def take_back(self, job_id: str, why: JobEnd) -> None:
        if job_id not in self._open:
            return
        opened = self._close(job_id, why)
        if opened.withdraw is None:
            self._turns.withdraw(opened.household, opened.turn)
            opened.turn.errback(Unanswered())
        else:
            opened.withdraw()
            opened.answered.errback(Unanswered())

    def follow_roster(self) -> None:
        """Nobody knows which jobs a lost worker had, so all that were sent come back."""
        before, self.workers = self.workers, len(self.roster.own)
        sent = [job_id for job_id, opened in self._open.items() if opened.withdraw]
        self._turns.resize(JOBS_A_WORKER * self.workers)
        if self.workers < before:
            for job_id in sent if self.workers else list(self._open):
                self.take_back(job_id, JobEnd.LOST)

    def _start(self, job_id: str, fully: bool) -> Deferred[Any]:
        opened = self._open[job_id]
        effort = 1.0 if fully else effort_for(opened.household, self.unfinished, self.workers)
        opened.withdraw = self._send(job_id, opened.plugin.game.name, effort, opened.job)
        return opened.answered

    def _check(self, opened: _OpenJob, answer: JobAnswer) -> None:
        if answer.lines is None:
            self.take_back(answer.id, JobEnd.FAILED)
            return
        try:
            result = opened.job.read(opened.plugin, answer.lines)
        except (ValueError, Refusal):
            self.take_back(answer.id, JobEnd.REFUSED)
        else:
            self._close(answer.id, JobEnd.ANSWERED)
            self.answer_seconds += self._clock.seconds() - opened.asked_at
            opened.answered.callback(result)

    def _close(self, job_id: str, end: JobEnd) -> _OpenJob:
        opened = self._open.pop(job_id)
        opened.deadline.stop()
        self.ends[end] += 1
        return opened
