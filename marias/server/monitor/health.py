"""Whether the server is fit for players, and if not, why."""

from marias.frontends.gateway import HallGateway, ServerRole
from marias.hall.storage import Store

STUCK_SECONDS = 10


class Health:
    def __init__(self, gateway: HallGateway) -> None:
        self._clock, self._gateway = gateway.reactor, gateway
        self._asked_at: float | None = None

    def complaint(self) -> str | None:
        if (role := self._gateway.role()) is not ServerRole.ACTIVE:
            return str(role)
        hall = self._gateway.lines.hall
        if hall.closing:
            return "stopping"
        if hall.store.trouble is not None:
            return f"the store cannot write: {hall.store.trouble}"
        if self._writer_is_stuck(hall.store):
            return "the store does not answer"
        return "draining" if hall.moderation.draining else None

    def _writer_is_stuck(self, store: Store) -> bool:
        """A disk that hangs raises no error. So each check leaves the writer a trivial job."""
        if self._asked_at is not None:
            return bool(self._clock.seconds() - self._asked_at > STUCK_SECONDS)
        self._asked_at = self._clock.seconds()
        store.probe().addCallback(self._answered)
        return False

    def _answered(self, _: None) -> None:
        self._asked_at = None
