"""Each household's share of the processor. Work is measured as it is done, and paid afterwards.

A household is an IPv4 address or an IPv6 /64, and `None` for those who are exempt.
"""

import contextlib
from collections import deque
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from marias.hall.limits.rate import RateLimit

T = TypeVar("T")

REACTOR_BURST, REACTOR_SHARE = 0.01, 0.2
"""Seconds of the reactor at once, and then this part of its time. What is beyond it waits."""
READER_BURST, READER_SHARE = 3.0, 0.1
"""The same for the thread that reads the store. What is beyond it is refused."""
SECONDS_A_TURN = 0.002
"""A move takes several turns of the reactor. This holds too when the machine leaves it little."""
LARGEST_CHARGE = 0.1
"""A search for garbage falls into anybody's work, and must not stop them for long."""

ASKER: ContextVar[str | None] = ContextVar("asker", default=None)
"""The household whose work is being done. A coroutine keeps the one that it was started for."""


@contextlib.contextmanager
def asked_by(household: str | None) -> Iterator[None]:
    """For work that no line has asked for, such as the thoughts of a household's bots."""
    token = ASKER.set(household)
    try:
        yield
    finally:
        ASKER.reset(token)


class Shares:
    """`meter` gives the seconds of processor time that the calling thread has used."""

    _log = Logger()

    def __init__(self, clock: IReactorTime, meter: Callable[[], float]) -> None:
        self._clock, self.meter = clock, meter
        self._reactor_time = RateLimit(clock, REACTOR_BURST, 1 / REACTOR_SHARE)
        self._reader_time = RateLimit(clock, READER_BURST, 1 / READER_SHARE)
        self._waiting: dict[str, deque[Callable[[], None]]] = {}
        self._this_turn: dict[str, float] = {}
        self._payer: str | None = None
        self._used = 0.0
        self.scale = 1.0
        """How many times the usual share a household has."""

    def run(self, household: str | None, work: Callable[..., T], *arguments: Any) -> T:
        """Do it now, on the reactor, at the household's cost."""
        outer, token = self._payer, ASKER.set(household)
        if household is not None or outer is not None:
            self._change_payer(household)
        try:
            return work(*arguments)
        finally:
            ASKER.reset(token)
            if household is not None or outer is not None:
                self._change_payer(outer)

    def must_wait(self, household: str | None, then: Callable[[], None]) -> bool:
        """Whether the household has had its share. If so, `then` is called when it may go on."""
        if household is None or not self._has_had_its_share(household):
            return False
        if household not in self._waiting:
            self._waiting[household] = deque()
            self._clock.callLater(self._reactor_time.delay(household), self._wake, household)
        self._waiting[household].append(then)
        return True

    def when_due(self, outcome: T, household: str | None) -> Deferred[T]:
        """A callback that makes the later ones wait for the household's share."""
        due: Deferred[T] = Deferred()
        if self.must_wait(household, lambda: self.run(household, due.callback, outcome)):
            return due
        return succeed(outcome)

    def charge_reading(self, household: str | None, seconds: float) -> None:
        if household is not None:
            self._reader_time.charge(household, seconds / self.scale)

    def may_read(self, household: str) -> bool:
        return not self._reader_time.delay(household)

    def _change_payer(self, household: str | None) -> None:
        used = self.meter()
        if self._payer is not None and used > self._used:
            cost = min(used - self._used, LARGEST_CHARGE) / self.scale
            self._reactor_time.charge(self._payer, cost)
            if not self._this_turn:
                self._clock.callLater(0, self._this_turn.clear)
            self._this_turn[self._payer] = self._this_turn.get(self._payer, 0) + cost
        self._payer, self._used = household, used

    def _has_had_its_share(self, household: str) -> bool:
        is_turn_spent = self._this_turn.get(household, 0) >= SECONDS_A_TURN
        return is_turn_spent or self._reactor_time.delay(household) > 0

    def _wake(self, household: str) -> None:
        waiting = self._waiting[household]
        while waiting and not self._has_had_its_share(household):
            with self._log.failuresHandled("A fault in work that had waited for its share"):
                waiting.popleft()()
        if waiting:
            self._clock.callLater(self._reactor_time.delay(household), self._wake, household)
        else:
            del self._waiting[household]
