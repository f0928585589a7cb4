"""Slow searches, kept off the reactor. The longer the queue, the less each one thinks."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule

T = TypeVar("T")

LEAST_EFFORT = 0.05

TOO_BUSY = Rule("tooBusy", "the server is too busy to think about that now")


class Worker(Protocol):
    """Runs a function away from the reactor."""

    def __call__(self, function: Callable[..., T], *arguments: Any) -> Deferred[T]: ...


class Thinking:
    """Shares `threads` among the jobs, so that the queue takes about as long as one full job."""

    def __init__(self, worker: Worker, threads: int, longest_queue: int) -> None:
        self._worker, self._threads, self._longest_queue = worker, threads, longest_queue
        self.unfinished = 0

    @property
    def has_room(self) -> bool:
        return self.unfinished < self._longest_queue

    def run(self, job: Callable[[float], T]) -> Deferred[T]:
        """`job` is given its effort when it starts."""
        if not self.has_room:
            raise Refusal(TOO_BUSY)
        self.unfinished += 1
        return self._worker(lambda: job(self._effort())).addBoth(self._finished)

    def _effort(self) -> float:
        return min(1.0, max(LEAST_EFFORT, self._threads / self.unfinished))

    def _finished(self, outcome: T) -> T:
        self.unfinished -= 1
        return outcome
