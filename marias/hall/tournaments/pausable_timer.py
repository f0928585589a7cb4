"""The clock of a tournament: until its start, until the bell, or until the next round."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer


class PausableTimer:
    """It calls `ring` on reaching zero."""

    def __init__(self, clock: IReactorTime, ring: Callable[[], object]) -> None:
        self._clock, self._timer = clock, Timer(clock, ring)
        self._seconds: float | None = None
        self._running_since: float | None = None

    @property
    def left(self) -> float | None:
        if self._seconds is None or self._running_since is None:
            return self._seconds
        if not self._timer.running:
            return 0
        return max(0, self._seconds - (self._clock.seconds() - self._running_since))

    def set(self, seconds: float | None, running: bool = True) -> None:
        self._timer.stop()
        self._seconds = None if seconds is None else max(0, seconds)
        self._running_since = self._clock.seconds() if running else None
        if running and self._seconds:
            self._timer.start(self._seconds)
