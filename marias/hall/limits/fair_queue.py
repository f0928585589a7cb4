"""A queue for threads in which households take turns."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeVar

from twisted.internet.defer import Deferred

from marias.hall.limits.shares import ASKER, asked_by

T = TypeVar("T")


class OffReactor(Protocol):
    """Runs a function away from the reactor."""

    def __call__(self, function: Callable[..., T], *arguments: Any) -> Deferred[T]: ...


class _Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    done: Deferred[Any]


class FairQueue:
    """The `ASKER`'s first job waits for at most one of each other household.

    Of several threads, a household that is not exempt leaves one to the others.
    """

    def __init__(self, off_reactor: OffReactor, threads: int) -> None:
        self._off_reactor, self._threads, self._running = off_reactor, threads, 0
        self._waiting: dict[str | None, deque[_Job]] = {}
        """In the order of their turns."""
        self.unfinished: Counter[str | None] = Counter()
        """The jobs that wait or run, of each household that has any."""

    def __call__(self, function: Callable[..., T], *arguments: Any) -> Deferred[T]:
        household, job = ASKER.get(), _Job(function, arguments, Deferred())
        self._waiting.setdefault(household, deque()).append(job)
        self.unfinished[household] += 1
        self._start_next()
        return job.done

    def resize(self, threads: int) -> None:
        """Jobs that are running go on, even if they are now too many."""
        added, self._threads = threads - self._threads, threads
        for _ in range(added):
            self._start_next()

    def withdraw(self, household: str | None, done: Deferred[Any]) -> None:
        """Forget a job that has not started. `done` is then the caller's to fire."""
        jobs = self._waiting[household]
        jobs.remove(next(job for job in jobs if job.done is done))
        if not jobs:
            del self._waiting[household]
        self._count_off(household)

    def _start_next(self) -> None:
        if self._running < self._threads:
            most_at_once = max(1, self._threads - 1)
            for household, jobs in self._waiting.items():
                if household is None or self.unfinished[household] - len(jobs) < most_at_once:
                    self._start(household)
                    return

    def _start(self, household: str | None) -> None:
        self._running += 1
        jobs = self._waiting.pop(household)
        job = jobs.popleft()
        if jobs:
            self._waiting[household] = jobs
        with asked_by(household):
            running = self._off_reactor(job.function, *job.arguments)
        running.addBoth(self._finished, household).chainDeferred(job.done)

    def _finished(self, outcome: T, household: str | None) -> T:
        self._running -= 1
        self._count_off(household)
        if household in self._waiting:
            # Whoever came while this job ran goes before its household's next.
            self._waiting[household] = self._waiting.pop(household)
        self._start_next()
        return outcome

    def _count_off(self, household: str | None) -> None:
        self.unfinished[household] -= 1
        if not self.unfinished[household]:
            del self.unfinished[household]
