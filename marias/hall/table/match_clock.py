"""A match's time. It is counted on the steady clock, and only while the match can be played."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer
from marias.hall.table.match import Match
from marias.protocol.terms import MatchTerms

SAVE_SECONDS = 5
"""A crash gives a match at most so much time back."""
EXPIRY_CHECK_SECONDS = 3600
_ROUNDING = 0.001


class MatchClock:
    """It calls `wake` whenever time alone may have made an entry due."""

    def __init__(self, clock: IReactorTime, terms: MatchTerms, wake: Callable[[], None]) -> None:
        self._clock, self._terms = clock, terms
        self._timer = Timer(clock, wake)
        self._origin: float | None = None

    @property
    def seconds(self) -> int | None:
        """How long the match has run, or `None` while this clock stands."""
        if self._origin is None:
            return None
        return int(self._clock.seconds() - self._origin + _ROUNDING)

    def review(self, match: Match) -> None:
        if (length := match.length(self._terms)) is not None and match.time_runs:
            now = self._clock.seconds()
            if self._origin is None:
                self._origin = now - match.seconds
                self._timer.stop()
            left = self._origin + length - now
            if not self._timer.running:
                self._timer.start(left if _ROUNDING < left < SAVE_SECONDS else SAVE_SECONDS)
        elif match.is_adjourned:
            self._origin = None
            self._timer.start(EXPIRY_CHECK_SECONDS)
        else:
            self.stop()

    def stop(self) -> None:
        self._origin = None
        self._timer.stop()
