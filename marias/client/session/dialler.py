"""Reaching a server, and trying again."""

import random
from collections.abc import Callable

from twisted.internet import error
from twisted.internet.defer import CancelledError, Deferred, succeed
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from marias.client.i18n import N_, _
from marias.client.session.link import Link
from marias.client.session.place import Place

BACKOFF = (0.5, 1, 2, 4, 8, 15)
"""Seconds before each new attempt. The last one repeats."""

_CAUSES = {
    error.ConnectionRefusedError: N_(
        "{server} refused the connection. Is the server running, and is the port right?"
    ),
    error.DNSLookupError: N_("{server} cannot be found. Check the address."),
    error.TimeoutError: N_("{server} does not answer."),
}
_UNREACHABLE = N_("{server} cannot be reached.")


class Dialler:
    """Holds at most one link to a place. `down` hears why an attempt or a link has ended."""

    def __init__(
        self,
        clock: IReactorTime,
        place: Place,
        heard: Callable[[str], None],
        down: Callable[[str], None],
    ) -> None:
        self._clock = clock
        self._place = place
        self._heard = heard
        self._down = down
        self._link: Link | None = None
        self._attempt: Deferred[Link] | None = None
        self._retry: IDelayedCall | None = None
        self.failures = 0

    def dial(self) -> None:
        self.hang_up()
        self._link = Link(self._clock, self._heard, self._lost)
        self._attempt = connectProtocol(self._place.endpoint, self._link)
        self._attempt.addErrback(self._failed)

    def dial_later(self) -> None:
        self.hang_up()
        # The spread keeps the clients of a restarted server from all coming at once.
        delay = BACKOFF[min(self.failures, len(BACKOFF) - 1)] * random.uniform(0.7, 1)
        self.failures += 1
        self._retry = self._clock.callLater(delay, self.dial)

    def send(self, line: str) -> None:
        if self._link:
            self._link.send(line)

    def hang_up(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()
        if self._attempt:
            self._attempt.cancel()
        if self._retry and self._retry.active():
            self._retry.cancel()

    def await_close(self) -> Deferred[None]:
        link, self._link = self._link, None
        return link.await_close() if link else succeed(None)

    def _lost(self) -> None:
        # Once the player is in, a lost link is retried, and nobody is told why.
        self._down(
            _("{server} does not answer as a marias server.").format(server=self._place.title)
        )

    def _failed(self, failure: Failure) -> None:
        if self._link and not failure.check(CancelledError):
            cause = _CAUSES.get(failure.check(*_CAUSES), _UNREACHABLE)
            self._down(_(cause).format(server=self._place.title))
