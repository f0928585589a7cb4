"""Reaching a server, and trying again."""

from collections.abc import Callable

from twisted.internet import defer, error
from twisted.internet.defer import CancelledError, Deferred, succeed
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from marias.client.connection.link import Link
from marias.client.connection.target import ServerTarget
from marias.protocol.dialling import TLS_SCHEME
from marias.protocol.dialling.pauses import pause_after
from marias.protocol.dialling.trust import Changed, HandshakeFailed, NotTls, Unverified
from marias.text.i18n import N_, _

_CAUSES = {
    error.ConnectionRefusedError: N_(
        "{server} refused the connection. Is the server running, and is the port right?"
    ),
    error.DNSLookupError: N_("{server} cannot be found. Check the address."),
    error.TimeoutError: N_("{server} does not answer."),
    defer.TimeoutError: N_("{server} does not answer."),
    error.ConnectionLost: N_("{server} has hung up."),
    NotTls: N_("{server} does not speak TLS. Is the port right?"),
    HandshakeFailed: N_("No encrypted connection to {server} can be made ({cause})."),
}
_UNREACHABLE = N_("{server} cannot be reached.")


class Dialler:
    """Holds at most one link to a place. `down` hears why an attempt or a link has ended,
    unless it was for the certificate, which goes to `doubted`.
    """

    def __init__(
        self,
        clock: IReactorTime,
        place: ServerTarget,
        heard: Callable[[str], None],
        down: Callable[[str], None],
        doubted: Callable[[Unverified | Changed], None],
    ) -> None:
        self._clock = clock
        self._place = place
        self._heard = heard
        self._down = down
        self._doubted = doubted
        self._link: Link | None = None
        self._attempt: Deferred[Link] | None = None
        self._retry: IDelayedCall | None = None
        self._last_words: Callable[[], str] | None = None
        self.failures = 0

    def dial(self) -> None:
        self.hang_up()
        self._link = Link(self._clock, self._heard, self._lost)
        self._attempt = connectProtocol(self._place.endpoint, self._link)
        self._attempt.addErrback(self._failed)

    def dial_later(self) -> None:
        self.hang_up()
        delay = pause_after(self.failures)
        self.failures += 1
        self._retry = self._clock.callLater(delay, self.dial)

    def give_up_soon(self, why: Callable[[], str]) -> None:
        """End the link once the lines that have already arrived are heard."""
        if self._last_words is None:
            self._last_words = why
            self._retry = self._clock.callLater(0, self._lost)

    def send(self, line: str) -> None:
        if self._link:
            self._link.send(line)

    def hang_up(self) -> None:
        self._last_words = None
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
        self._down((self._last_words or self._why_silent)())

    def _why_silent(self) -> str:
        why = _("{server} does not answer as a marias server.").format(server=self._place.title)
        if (address := self._place.address) and not address.tls:
            advice = _("If that port is for TLS, connect to {address}")
            return f"{why} {advice.format(address=f'{TLS_SCHEME}{address}')}"
        return why

    def _failed(self, failure: Failure) -> None:
        if not self._link or failure.check(CancelledError):
            return
        if isinstance(failure.value, Unverified | Changed):
            self._doubted(failure.value)
        else:
            why = _CAUSES.get(failure.check(*_CAUSES), _UNREACHABLE)
            self._down(_(why).format(server=self._place.title, cause=failure.value))
