"""Rate limits."""

from collections import OrderedDict
from collections.abc import Hashable

from twisted.internet.interfaces import IReactorTime

MAX_TRACKED = 10_000
_ROUNDING = 1e-6


class RateLimit:
    """Each key may act `burst` times at once, and then once every `seconds`."""

    def __init__(self, clock: IReactorTime, burst: float, seconds: float) -> None:
        self._clock, self._burst, self._seconds = clock, burst, seconds
        self._rested_at: OrderedDict[Hashable, float] = OrderedDict()

    def allows(self, key: Hashable, cost: float = 1) -> bool:
        """Counts the action, `cost` times, if it is allowed."""
        allowed = not self.delay(key, cost)
        self.charge(key, cost if allowed else 0)
        return allowed

    def delay(self, key: Hashable, cost: float = 0) -> float:
        """The seconds until the key can afford `cost`."""
        now = self._clock.seconds()
        owed = max(self._rested_at.get(key, now) - now, 0)
        excess = owed - (self._burst - cost) * self._seconds
        return excess if excess > _ROUNDING else 0

    def charge(self, key: Hashable, cost: float) -> None:
        """Counts what has been done, even beyond the burst."""
        now, known = self._clock.seconds(), self._rested_at
        rested_at = max(known.pop(key, now), now)
        while known and (len(known) >= MAX_TRACKED or next(iter(known.values())) <= now):
            known.popitem(last=False)
        known[key] = rested_at + cost * self._seconds

    def forget(self, key: Hashable) -> None:
        self._rested_at.pop(key, None)
