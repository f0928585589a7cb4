"""A tournament's clock on the screen. It ticks only while something draws it."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from marias.client.connection.tournaments import TournamentWatch
from marias.clock import Timer
from marias.presenters.tournament import brief_text, seconds_left
from marias.presenters.tournament_words import clock_text, stage_text
from marias.protocol.tournament import Stage
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import _


class RoundClock:
    def __init__(
        self, watch: TournamentWatch, clock: IReactorTime, redraw: Callable[[], None]
    ) -> None:
        self._watch, self._timer = watch, Timer(clock, redraw)

    def worded(self, model: TournamentModel, form: str) -> str:
        """`form` has `{time}` in it."""
        seconds = seconds_left(model, self._tick(model))
        return "" if seconds is None else form.format(time=clock_text(seconds))

    def at_table(self, model: TournamentModel) -> str:
        if model.summary.stage is Stage.PLAYING:
            return brief_text(model, self._tick(model))
        counting = "" if model.summary.paused else self.worded(model, _("next round in {time}"))
        return counting or stage_text(model.summary)

    def _tick(self, model: TournamentModel) -> float:
        """Returns the seconds since the server has told the clock."""
        elapsed = self._watch.elapsed(model)
        if seconds_left(model, elapsed) and not (model.summary.paused or self._timer.running):
            self._timer.start(1 - elapsed % 1)
        return elapsed
