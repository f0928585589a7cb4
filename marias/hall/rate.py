"""Rate limits."""

from collections import OrderedDict
from collections.abc import Hashable

from twisted.internet.interfaces import IReactorTime

MAX_TRACKED = 10_000
_ROUNDING = 1e-6


class RateLimit:
    """Each key may act `burst` times at once, and then once every `seconds`."""

    def __init__(self, clock: IReactorTime, burst: int, seconds: float) -> None:
        self._clock, self._burst, self._seconds = clock, burst, seconds
        self._rested_at: OrderedDict[Hashable, float] = OrderedDict()

    def allows(self, key: Hashable, cost: float = 1) -> bool:
        """Counts the action, `cost` times, if it is allowed."""
        now, known = self._clock.seconds(), self._rested_at
        rested_at = max(known.pop(key, now), now)
        allowed = rested_at - now <= (self._burst - cost) * self._seconds + _ROUNDING
        while known and (len(known) >= MAX_TRACKED or next(iter(known.values())) <= now):
            known.popitem(last=False)
        known[key] = rested_at + cost * self._seconds if allowed else rested_at
        return allowed

    def forget(self, key: Hashable) -> None:
        self._rested_at.pop(key, None)
