"""Reaching a server, and trying again."""

from collections.abc import Callable

from twisted.internet import defer, error
from twisted.internet.defer import CancelledError, Deferred, succeed
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from marias.client.connection.link import Link
from marias.client.connection.target import ServerTarget
from marias.clock import Timer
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
    """Holds at most one link to a server. `down` hears why an attempt or a link has ended,
    unless it was for the certificate, which goes to `distrusted`.
    """

    def __init__(
        self,
        clock: IReactorTime,
        target: ServerTarget,
        heard: Callable[[str], None],
        ping: Callable[[], None],
        down: Callable[[str], None],
        distrusted: Callable[[Unverified | Changed], None],
    ) -> None:
        self._clock, self._target = clock, target
        self._heard, self._ping, self._down, self._distrusted = heard, ping, down, distrusted
        self._link: Link | None = None
        self._attempt: Deferred[Link] | None = None
        self._retry, self._ending = Timer(clock, self.dial), Timer(clock, self._lost)
        self._last_words: Callable[[], str] | None = None
        self.failures = 0

    def dial(self) -> None:
        self.hang_up()
        self._link = Link(self._clock, self._heard, self._ping, self._lost)
        self._attempt = connectProtocol(self._target.endpoint, self._link)
        self._attempt.addErrback(self._failed)

    def dial_later(self) -> None:
        self.hang_up()
        self._retry.start(pause_after(self.failures))
        self.failures += 1

    def give_up_soon(self, why: Callable[[], str]) -> None:
        """End the link once the lines that have already arrived are heard."""
        if self._last_words is None:
            self._last_words = why
            self._ending.start(0)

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
        self._retry.stop()
        self._ending.stop()

    def await_close(self) -> Deferred[None]:
        link, self._link = self._link, None
        return link.await_close() if link else succeed(None)

    def _lost(self) -> None:
        # Once the player is in, a lost link is retried, and nobody is told why.
        self._down((self._last_words or self._why_silent)())

    def _why_silent(self) -> str:
        why = _("{server} does not answer as a marias server.").format(server=self._target.title)
        if (address := self._target.address) and not address.tls:
            advice = _("If that port is for TLS, connect to {address}")
            return f"{why} {advice.format(address=f'{TLS_SCHEME}{address}')}"
        return why

    def _failed(self, failure: Failure) -> None:
        if not self._link or failure.check(CancelledError):
            return
        if isinstance(failure.value, Unverified | Changed):
            self._distrusted(failure.value)
        else:
            why = _CAUSES.get(failure.check(*_CAUSES), _UNREACHABLE)
            self._down(_(why).format(server=self._target.title, cause=failure.value))
