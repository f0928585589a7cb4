"""Timers that do not follow the wall clock.

Twisted schedules by the date, so setting the clock back stops every timer for as long, and setting
it forward fires them all. Whatever needs a date asks `time.time`, and never the reactor.
"""

import time
from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IDelayedCall, IReactorTime


def make_steady(reactor: Any) -> None:
    """From now on `seconds` only counts on. It does not jump, so timers that are set stay right."""
    origin = reactor.seconds() - time.monotonic()
    reactor.seconds = lambda: origin + time.monotonic()


class Timer:
    """Calls back once, unless it is stopped or started again before."""

    def __init__(self, clock: IReactorTime, callback: Callable[[], object]) -> None:
        self._clock, self._callback = clock, callback
        self._call: IDelayedCall | None = None

    @property
    def running(self) -> bool:
        return self._call is not None

    def start(self, seconds: float) -> None:
        self.stop()
        self._call = self._clock.callLater(seconds, self._fire)

    def stop(self) -> None:
        if self._call is not None:
            self._call.cancel()
        self._call = None

    def _fire(self) -> None:
        self._call = None
        self._callback()
