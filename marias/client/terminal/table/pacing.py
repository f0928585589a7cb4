"""What takes time at a table: a picture that lingers, and a countdown."""

import math
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer
from marias.games import Event
from marias.presenters.presentation import Presentation
from marias.protocol import table as lines
from marias.protocol.terms import Pace

LINGER = 1.4
"""Seconds for which a finished trick stays in sight, at the normal pace."""

_WORTH_LINGERING = 1.0
_LONGEST_COUNTDOWN = 24 * 3600


class Pacer:
    def __init__(
        self,
        presentation: Presentation,
        clock: IReactorTime,
        catch_up: Callable[[], None],
        on_tick: Callable[[], None],
    ) -> None:
        self._presentation = presentation
        self.linger = Timer(clock, catch_up)
        self.countdown = SecondsLeft(clock, on_tick)
        self._live = False

    def hear(self, event: Event) -> None:
        # The deal so far, as told after a resume, has no turns in it.
        self._live |= isinstance(event, lines.Turn)
        if self._live and (seconds := self._seconds_for(event)):
            self.linger.start(seconds)
        elif isinstance(event, lines.DealBegun):
            self.linger.stop()
        countdown = self._presentation.model.countdown
        if countdown is None:
            self.countdown.stop()
        elif event is countdown:
            self.countdown.start(min(countdown.seconds or 0, _LONGEST_COUNTDOWN))

    def stop(self) -> None:
        self.linger.stop()
        self.countdown.stop()

    def _seconds_for(self, event: Event) -> float:
        presenter, match = self._presentation.presenter, self._presentation.model.match
        ends_trick = presenter.duration(event) >= _WORTH_LINGERING and presenter.last_trick()
        if not (ends_trick or isinstance(event, lines.Claimed)):
            return 0
        usual = match.terms.pace is Pace.NORMAL and match.shortcut is None
        return LINGER if usual else self._presentation.linger(event)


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
