"""Slow searches, kept off the reactor. The longer a household's queue, the less each one thinks."""

from collections.abc import Callable
from typing import TypeVar

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.limits.fair_queue import FairQueue, Worker
from marias.hall.limits.shares import ASKER

__all__ = ["Thinking", "Worker"]

T = TypeVar("T")

LEAST_EFFORT = 0.05
OVERBOOKING = 3
"""A full queue still takes those who have less than their part of it, up to this factor."""

TOO_BUSY = Rule("tooBusy", "the server is too busy to think about that now")


class Thinking:
    """Shares `threads` among the jobs, so that the queue takes about as long as one full job."""

    def __init__(self, worker: Worker, threads: int, longest_queue: int) -> None:
        self._queue = FairQueue(worker, threads)
        self._threads, self._longest_queue = threads, longest_queue

    @property
    def unfinished(self) -> int:
        return self._queue.unfinished.total()

    @property
    def has_room(self) -> bool:
        """For a job of the `ASKER`."""
        if self.unfinished < self._longest_queue:
            return True
        jobs = self._queue.unfinished
        has_its_part = jobs[ASKER.get()] * len(jobs) >= self._longest_queue
        return not has_its_part and self.unfinished < OVERBOOKING * self._longest_queue

    def run(self, job: Callable[[float], T]) -> Deferred[T]:
        """`job` is given its effort when it starts."""
        if not self.has_room:
            raise Refusal(TOO_BUSY)
        household = ASKER.get()
        return self._queue(lambda: job(self._effort(household)))

    def run_fully(self, job: Callable[[], T]) -> Deferred[T]:
        """For a job that must not think less, and so waits its turn even in a full queue."""
        return self._queue(job)

    def _effort(self, household: str | None) -> float:
        jobs = self._queue.unfinished
        return min(1.0, max(LEAST_EFFORT, self._threads / (len(jobs) * jobs[household])))
