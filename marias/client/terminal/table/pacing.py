"""A countdown that ticks only while it runs."""

import math
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer


class SecondsLeft:
    """Whole seconds until a deadline, with a call whenever their number changes."""

    def __init__(self, clock: IReactorTime, on_tick: Callable[[], None]) -> None:
        self._clock, self._on_tick = clock, on_tick
        self._timer = Timer(clock, self._tick)
        self._deadline = 0.0

    @property
    def seconds(self) -> int:
        # A timer can fire a hair early, which must not show the same second twice.
        return max(0, math.ceil(self._deadline - self._clock.seconds() - 0.01))

    def start(self, seconds: int) -> None:
        self._deadline = self._clock.seconds() + seconds
        self._schedule()

    def stop(self) -> None:
        self._timer.stop()

    def _tick(self) -> None:
        self._schedule()
        self._on_tick()

    def _schedule(self) -> None:
        self._timer.stop()
        if self.seconds:
            self._timer.start(max(0.01, self._deadline - self._clock.seconds() - self.seconds + 1))
