"""Slow searches, kept off the reactor. The longer a household's queue, the less each one thinks."""

from collections import Counter
from typing import Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from marias.games import Refusal, Rule
from marias.hall.jobs import Job
from marias.hall.limits.fair_queue import FairQueue, OffReactor
from marias.hall.limits.shares import ASKER, asked_by
from marias.plugin import GamePlugin

__all__ = ["OffReactor", "RemoteQueue", "Thinking", "Unanswered", "effort_for"]

T = TypeVar("T")

LEAST_EFFORT = 0.05
OVERBOOKING = 3
"""A full queue still takes those who have less than their part of it, up to this factor."""

TOO_BUSY = Rule("tooBusy", "the server is too busy to think about that now")


class Unanswered(Exception):
    """No worker has given a usable answer in time."""


class RemoteQueue(Protocol):
    """The way to workers in other processes."""

    @property
    def workers(self) -> int: ...

    @property
    def unfinished(self) -> Counter[str | None]: ...

    def ask(self, job: Job[T], plugin: GamePlugin, fully: bool) -> Deferred[T]:
        """It fails with `Unanswered`, and with nothing else."""


class Thinking:
    """Shares `threads` among the jobs, so that the queue takes about as long as one full job.

    While `remote` has workers, the threads get only the jobs that those leave unanswered.
    """

    def __init__(
        self,
        off_reactor: OffReactor,
        threads: int,
        longest_queue: int,
        remote: RemoteQueue | None = None,
    ) -> None:
        self._queue = FairQueue(off_reactor, threads)
        self._threads, self._longest_queue = threads, longest_queue
        self.remote = remote

    @property
    def unfinished(self) -> int:
        return self._jobs().total()

    @property
    def has_room(self) -> bool:
        """For a job of the `ASKER`."""
        jobs = self._jobs()
        longest = self._longest_queue + (self.remote.workers if self.remote else 0)
        if jobs.total() < longest:
            return True
        has_its_part = jobs[ASKER.get()] * len(jobs) >= longest
        return not has_its_part and jobs.total() < OVERBOOKING * longest

    def run(self, job: Job[T], plugin: GamePlugin) -> Deferred[T]:
        """`job` is given its effort when it starts."""
        if not self.has_room:
            raise Refusal(TOO_BUSY)
        return self._run(job, plugin, fully=False)

    def run_fully(self, job: Job[T], plugin: GamePlugin) -> Deferred[T]:
        """For a job that must not think less, and so waits its turn even in a full queue."""
        return self._run(job, plugin, fully=True)

    def _run(self, job: Job[T], plugin: GamePlugin, fully: bool) -> Deferred[T]:
        household = ASKER.get()

        def think() -> T:
            effort = 1.0 if fully else effort_for(household, self._queue.unfinished, self._threads)
            return job.read(plugin, job.run(plugin, effort))

        def think_after_all(failure: Failure) -> Deferred[T]:
            failure.trap(Unanswered)
            with asked_by(household):
                return self._queue(think)

        if self.remote is not None and self.remote.workers:
            return self.remote.ask(job, plugin, fully).addErrback(think_after_all)
        return self._queue(think)

    def _jobs(self) -> Counter[str | None]:
        here = self._queue.unfinished
        return here if self.remote is None else here + self.remote.unfinished


def effort_for(household: str | None, jobs: Counter[str | None], cores: int) -> float:
    """For one of the household's unfinished `jobs`."""
    return min(1.0, max(LEAST_EFFORT, cores / (len(jobs) * jobs[household])))
