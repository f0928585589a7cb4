"""Winding play down before a stop: running deals finish, and nothing new begins."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from marias.hall.lobby.lobby import DRAINING, Lobby
from marias.hall.moderation.notices import Notices

LOOK_SECONDS = 0.5

BEGUN = "The server will stop soon. Running deals are played to the end, and no new one begins."
CANCELLED = "The server will not stop after all."


class Drain:
    def __init__(self, clock: IReactorTime, lobby: Lobby, notices: Notices) -> None:
        self._clock, self._lobby, self._notices = clock, lobby, notices
        self._waits: set[Deferred[int]] = set()

    @property
    def is_on(self) -> bool:
        return self._lobby.draining

    def begin(self, seconds: float) -> Deferred[int]:
        if not self.is_on:
            self._lobby.draining = True
            self._notices.broadcast(BEGUN)
            for table in list(self._lobby.tables.values()):
                table.pause_between_deals(DRAINING.text)
        wait = Deferred.fromCoroutine(self._last_deal(self._clock.seconds() + seconds))
        self._waits.add(wait)

        def over(outcome: int | Failure) -> int | Failure:
            self._waits.discard(wait)
            if isinstance(outcome, Failure):
                self.cancel()
            return outcome

        return wait.addBoth(over)

    def cancel(self) -> None:
        if self.is_on:
            self._lobby.draining = False
            self._notices.broadcast(CANCELLED)
            for table in list(self._lobby.tables.values()):
                table.pause_between_deals(None)
            for wait in list(self._waits):
                wait.cancel()

    async def _last_deal(self, limit: float) -> int:
        while (running := self._running_deals()) and (left := limit - self._clock.seconds()) > 0:
            await deferLater(self._clock, min(LOOK_SECONDS, left))
        return running

    def _running_deals(self) -> int:
        return sum(table.summary.deal_is_running for table in self._lobby.tables.values())
