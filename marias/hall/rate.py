"""Rate limits."""

from collections.abc import Hashable

from twisted.internet.interfaces import IReactorTime

MAX_TRACKED = 10_000


class RateLimit:
    """Each key may act `burst` times at once, and then once every `seconds`."""

    def __init__(self, clock: IReactorTime, burst: int, seconds: float) -> None:
        self._clock, self._burst, self._seconds = clock, burst, seconds
        self._rested_at: dict[Hashable, float] = {}

    def allows(self, key: Hashable) -> bool:
        """Counts the action if it is allowed."""
        now = self._clock.seconds()
        rested_at = max(self._rested_at.pop(key, now), now)
        allowed = rested_at - now <= (self._burst - 1) * self._seconds
        self._rested_at[key] = rested_at + self._seconds if allowed else rested_at
        if len(self._rested_at) > MAX_TRACKED:
            del self._rested_at[next(iter(self._rested_at))]
        return allowed

    def forget(self, key: Hashable) -> None:
        self._rested_at.pop(key, None)
