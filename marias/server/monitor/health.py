"""Whether the server is fit for players, and if not, why."""

from twisted.internet.interfaces import IReactorTime

from marias.hall.hall import Hall
from marias.hall.storage import Store

STUCK_SECONDS = 10


class Health:
    def __init__(self, clock: IReactorTime, hall: Hall, store: Store) -> None:
        self._clock, self._hall, self._store = clock, hall, store
        self._asked_at: float | None = None

    def complaint(self) -> str | None:
        if self._hall.closing:
            return "stopping"
        if self._store.trouble is not None:
            return f"the store cannot write: {self._store.trouble}"
        if self._writer_is_stuck():
            return "the store does not answer"
        return "draining" if self._hall.moderation.draining else None

    def _writer_is_stuck(self) -> bool:
        """A disk that hangs raises no error. So each check leaves the writer a trivial job."""
        if self._asked_at is not None:
            return self._clock.seconds() - self._asked_at > STUCK_SECONDS
        self._asked_at = self._clock.seconds()
        self._store.probe().addCallback(self._answered)
        return False

    def _answered(self, _: None) -> None:
        self._asked_at = None
