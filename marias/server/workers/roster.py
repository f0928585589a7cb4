"""Which workers are alive, by their beats and this server's own clock."""

from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from marias.clock import Timer
from marias.server.workers.streams import BEAT_SECONDS, Beat

SILENT_SECONDS = 3 * BEAT_SECONDS
MOST_WORKERS = 400


class Roster:
    """`on_change` is called when the workers of this build have become more or fewer."""

    _log = Logger()

    def __init__(self, clock: IReactorTime, build: str, on_change: Callable[[], None]) -> None:
        self._clock, self._build, self._on_change = clock, build, on_change
        self.own: dict[str, Timer] = {}
        self.others: dict[str, Timer] = {}
        """The workers of other builds, which get no jobs."""
        self.is_connected = False

    def hear(self, beat: Beat) -> None:
        is_own = beat.build == self._build
        workers = self.own if is_own else self.others
        if beat.leaving:
            self._forget(workers, beat.worker)
        elif beat.worker in workers:
            workers[beat.worker].start(SILENT_SECONDS)
        elif len(workers) < MOST_WORKERS:
            workers[beat.worker] = Timer(self._clock, partial(self._forget, workers, beat.worker))
            workers[beat.worker].start(SILENT_SECONDS)
            if is_own:
                self._changed()
            elif len(workers) == 1:
                self._log.warn("A worker gets no jobs, as its build is {build}", build=beat.build)

    def clear(self) -> None:
        had_workers = bool(self.own)
        for workers in (self.own, self.others):
            while workers:
                workers.popitem()[1].stop()
        if had_workers:
            self._changed()

    def _forget(self, workers: dict[str, Timer], worker: str) -> None:
        if timer := workers.pop(worker, None):
            timer.stop()
            if workers is self.own:
                self._changed()

    def _changed(self) -> None:
        self._log.info("Workers that think for this server: {workers}", workers=len(self.own))
        self._on_change()
