"""Sharing the reactor. A frame takes milliseconds to draw, and no move should wait for many."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

import urwid
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from marias.clock import Timer
from marias.text.i18n import Locale, using_locale

ROUND_SECONDS = 0.002
SHORTEST_REST, LONGEST_REST = 0.004, 0.025
"""After a full round, the rest of the server has as long to itself as the round has taken."""


class Turns:
    """The clients that have something to do, in order of arrival."""

    def __init__(self, reactor: IReactorTime) -> None:
        self.reactor = reactor
        self._waiting: deque[Callable[[], None]] = deque()
        self._busy = False

    def add(self, turn: Callable[[], None]) -> None:
        self._waiting.append(turn)
        if not self._busy:
            self._busy = True
            self.reactor.callLater(0, self._work)

    def client_ended(self) -> None:
        # The cache holds widgets for as long as their canvases live, and the widgets hold those.
        urwid.CanvasCache.clear()

    def _work(self) -> None:
        start = time.monotonic()
        try:
            while self._waiting and time.monotonic() - start < ROUND_SECONDS:
                self._waiting.popleft()()
        finally:
            taken = time.monotonic() - start
            self._busy = bool(self._waiting) or taken >= ROUND_SECONDS
            if self._busy:
                self.reactor.callLater(min(max(taken, SHORTEST_REST), LONGEST_REST), self._work)


class ClientClock(Clock):
    """All that one client has of the reactor. Its calls run in its turn and in its language.

    Whatever reaches the client from outside comes through `callLater` too, so that every fault
    is reported to `failed`, and `stop` leaves nothing behind. `charge` runs each turn at the
    cost of the player's household.
    """

    def __init__(
        self,
        turns: Turns,
        locale: Locale,
        failed: Callable[[Failure], None],
        charge: Callable[[Callable[[], None]], None],
    ) -> None:
        super().__init__()
        self._turns, self._locale, self._failed = turns, locale, failed
        self._charge = charge
        self._alarm = Timer(turns.reactor, self._queue)
        self._has_turn = self._stopped = False
        self.advance(turns.reactor.seconds())

    def callLater(self, delay: float, *call: Any, **named: Any) -> IDelayedCall:
        delayed = super().callLater(delay, *call, **named)
        self._set_alarm()
        return delayed

    def addReader(self, reader: Any) -> None:
        """urwid asks to be woken by other threads, and there are none that would."""

    removeReader = addReader

    def stop(self) -> None:
        self._stopped = True
        self._set_alarm()

    def _set_alarm(self) -> None:
        self._alarm.stop()
        if self._stopped:
            for call in list(self.getDelayedCalls()):
                call.cancel()
        elif not self._has_turn and (calls := self.getDelayedCalls()):
            wait = min(call.getTime() for call in calls) - self._turns.reactor.seconds()
            self._alarm.start(max(wait, 0))

    def _queue(self) -> None:
        self._has_turn = True
        self._turns.add(lambda: self._charge(self._take_turn))

    def _take_turn(self) -> None:
        with using_locale(self._locale):
            try:
                self.advance(self._turns.reactor.seconds() - self.seconds())
            except Exception:
                self._failed(Failure())
        self._has_turn = False
        self._set_alarm()
