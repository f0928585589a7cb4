"""The server's threads, and the interpreter's settings that suit them."""

import functools
import os
import sys
from typing import Any

from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from marias.garbage import Collector
from marias.hall.thinking import Thinking, Worker
from marias.polling import streamline

# Each hash takes 64 MiB while it runs.
HASHING_THREADS = 2
MOST_THINKING_THREADS = 4
LONGEST_THINKING_QUEUE, LONGEST_REVIEW_QUEUE = 100, 10
# A move takes the interpreter lock a dozen times. At Python's 5 ms, a thinking bot would stall it.
SWITCH_SECONDS = 0.0005


class Workers:
    """Threads start when there is first work for them."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._collector = Collector(reactor)
        self._pools: list[ThreadPool] = []
        # One core is left to the reactor.
        thinkers = max(1, min((os.cpu_count() or 1) - 1, MOST_THINKING_THREADS))
        self.writing = self._worker("store writer", 1)
        self.reading = self._worker("store reader", 1)
        self.hashing = self._worker("passwords", HASHING_THREADS)
        self.thinking = Thinking(self._worker("bots", thinkers), thinkers, LONGEST_THINKING_QUEUE)
        self.reviewing = Thinking(self._worker("reviews", 1), 1, LONGEST_REVIEW_QUEUE)

    def start(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._collector.start()
        streamline(self._reactor)
        for pool in self._pools:
            pool.start()

    def stop(self) -> None:
        self._collector.stop()
        for pool in self._pools:
            pool.stop()

    def _worker(self, name: str, threads: int) -> Worker:
        self._pools.append(ThreadPool(0, threads, name))
        return functools.partial(deferToThreadPool, self._reactor, self._pools[-1])
