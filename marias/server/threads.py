"""The server's threads, and the interpreter's settings that suit them."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from marias.hall.limits.fair_queue import FairQueue, OffReactor
from marias.hall.limits.shares import ASKER, Shares
from marias.hall.thinking import Thinking
from marias.server.garbage import Collector
from marias.server.workers.link import ValkeyLink
from marias.server.workers.streams import QueueName

T = TypeVar("T")

# Each hash takes 64 MiB while it runs.
HASHING_THREADS = 2
HASHING_NICENESS = 5
"""Argon2 starts four threads of its own, which together then weigh about as much as the reactor."""
MOST_THINKING_THREADS = 4
LONGEST_THINKING_QUEUE, LONGEST_REVIEW_QUEUE = 100, 10
# A move takes the interpreter lock a dozen times. At Python's 5 ms, a thinking bot would stall it.
SWITCH_SECONDS = 0.0005


class Threads:
    """Threads start when there is first work for them."""

    def __init__(
        self,
        reactor: Any,
        shares: Shares,
        players: Callable[[], int],
        valkey: ValkeyLink | None = None,
    ) -> None:
        self._reactor, self._shares = reactor, shares
        self._collector = Collector(reactor, players)
        self._stopped = False
        self._pools: list[ThreadPoolExecutor] = []
        # One core is left to the reactor.
        thinkers = max(1, min((os.cpu_count() or 1) - 1, MOST_THINKING_THREADS))
        self.writing = self._pool("store writer", 1)
        self._reader = FairQueue(self._pool("store reader", 1), 1)
        hasher = self._pool("passwords", HASHING_THREADS, _give_way)
        self.hashing = FairQueue(hasher, HASHING_THREADS)
        self._dispatcher = None if valkey is None else valkey.dispatcher(reactor, shares)
        remote = self._dispatcher.queues if self._dispatcher else {}
        self.thinking = Thinking(
            self._pool("bots", thinkers),
            thinkers,
            LONGEST_THINKING_QUEUE,
            remote.get(QueueName.BOTS),
        )
        self.reviewing = Thinking(
            self._pool("reviews", 1), 1, LONGEST_REVIEW_QUEUE, remote.get(QueueName.REVIEWS)
        )

    def start(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._collector.start()
        if self._dispatcher:
            self._dispatcher.start()

    def stop(self) -> None:
        self._stopped = True
        self._collector.stop()
        if self._dispatcher:
            self._dispatcher.stop()
        for pool in self._pools:
            pool.shutdown()

    def reading(self, function: Callable[..., T], *arguments: Any) -> Deferred[T]:
        """A result may be long to tell, so it waits for the asker's share of the reactor."""
        shares, household = self._shares, ASKER.get()

        def measured() -> T:
            began = shares.meter()
            try:
                return function(*arguments)
            finally:
                seconds = shares.meter() - began
                self._reactor.callFromThread(shares.charge_reading, household, seconds)

        return self._reader(measured).addCallback(shares.when_due, household)

    def _pool(self, name: str, threads: int, setup: Callable[[], None] | None = None) -> OffReactor:
        self._pools.append(ThreadPoolExecutor(threads, name, setup))
        return functools.partial(self._run, self._pools[-1])

    def _run(
        self, pool: ThreadPoolExecutor, function: Callable[..., T], *arguments: Any
    ) -> Deferred[T]:
        """As `deferToThreadPool`, which leaves a cycle behind each time."""
        done: Deferred[T] = Deferred()
        # The asker also pays for what the reactor does with the result.
        deliver = functools.partial(self._reactor.callFromThread, self._shares.run, ASKER.get())

        def work() -> None:
            try:
                deliver(done.callback, function(*arguments))
            except BaseException:
                deliver(done.errback, Failure())

        # The last jobs may call back after the stop, and ask for more.
        if not self._stopped:
            self._collector.note_activity()
            pool.submit(work)
        return done


def _give_way() -> None:
    """Only on Linux has each thread a niceness of its own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(HASHING_NICENESS)
