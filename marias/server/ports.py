"""The listening ports of every front end."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from twisted.internet import tcp
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.endpoints import serverFromString
from twisted.internet.interfaces import IAddress
from twisted.protocols.policies import WrappingFactory
from twisted.python.failure import Failure

from marias.frontends.flags import Endpoint, Listening
from marias.frontends.net.tls import CertificateReloader, TlsFactory
from marias.hall.limits.shares import Shares
from marias.server import systemd
from marias.server.config import ServerConfig, StartError
from marias.server.descriptors import Descriptors

BACKLOG = 4096
ACCEPTS_A_TURN = 8
"""Twisted would accept ever more at a time while a flood lasts, and every move would wait."""


class Ports:
    def __init__(
        self, reactor: Any, config: ServerConfig, descriptors: Descriptors, shares: Shares
    ) -> None:
        self._reactor, self._descriptors, self._shares = reactor, descriptors, shares
        self._open: list[tuple[str, Endpoint, Any]] = []
        self.certificates = (
            None if config.certificate is None else CertificateReloader(config.certificate)
        )

    def plain_tcp(self, front_end: str) -> list[Any]:
        """The addresses on which a front end listens without TLS."""
        ports = (port for name, end, port in self._open if name == front_end and not end.tls)
        return [port.getHost() for port in ports if hasattr(port.getHost(), "port")]

    def check(self, listening: Listening) -> None:
        """Raises `StartError` for what is not an endpoint. Only a start can try systemd's."""
        in_use = {endpoint for _, endpoint, _ in self._open}
        for endpoint in listening.endpoints:
            if endpoint not in in_use and not systemd.is_inherited(endpoint.description):
                self._parsed(listening, endpoint)

    def open(self, listening: Listening, factory: Any, is_served: Callable[[], bool]) -> None:
        """While the front end is not served, each connection is closed as it is accepted."""
        for endpoint in listening.endpoints:
            served = self._behind_tls(factory) if endpoint.tls else factory
            for parsed in self._parsed(listening, endpoint):
                port = _listen(parsed, served, f"{listening.origin} {endpoint}")
                if isinstance(port, tcp.Port):
                    self._restrain(port, is_served)
                self._open.append((listening.front_end.name, endpoint, port))

    def close(self) -> Deferred[Any]:
        """A socket from systemd stays open there, and queues connections for the next server."""
        closing, self._open = self._open, []
        return gatherResults([maybeDeferred(port.stopListening) for _, _, port in closing])

    def _restrain(self, port: Any, is_served: Callable[[], bool]) -> None:
        # Outside an endpoint's own wrappers, which cannot refuse a connection.
        port.factory = _Guard(
            port.factory, lambda: is_served() and not self._descriptors.only_reserve_is_left()
        )
        accept = port.doRead

        def accept_a_few() -> None:
            port.numberAccepts = ACCEPTS_A_TURN
            accept()

        port.doRead = accept_a_few

    def _behind_tls(self, factory: Any) -> Any:
        assert self.certificates is not None
        return TlsFactory(self._reactor, self.certificates, factory, self._shares)

    def _parsed(self, listening: Listening, endpoint: Endpoint) -> list[Any]:
        try:
            return [serverFromString(self._reactor, each) for each in self._completed(endpoint)]
        except Exception as error:
            # Each kind of endpoint has a parser of its own, which may raise anything.
            raise StartError(f"{listening.origin} {endpoint} is not an endpoint: {error}") from None

    def _completed(self, endpoint: Endpoint) -> Iterator[str]:
        description = endpoint.description
        if systemd.is_inherited(description):
            yield from systemd.completed(self._reactor, description)
        elif re.match(r"(tcp6?|ssl|unix):", description) and "backlog=" not in description:
            # Twisted's default of 50 would turn players away when all come back after a restart.
            yield f"{description}:backlog={BACKLOG}"
        else:
            yield description


class _Guard(WrappingFactory):
    """Closes a connection as it is accepted, unless it may be let in."""

    def __init__(self, factory: Any, lets_in: Callable[[], bool]) -> None:
        super().__init__(factory)  # type: ignore[no-untyped-call]
        self._lets_in = lets_in

    def buildProtocol(self, addr: IAddress | None) -> Any:
        return self.wrappedFactory.buildProtocol(addr) if self._lets_in() else None


def _listen(endpoint: Any, factory: Any, flag: str) -> Any:
    outcomes: list[Any] = []
    maybeDeferred(endpoint.listen, factory).addBoth(outcomes.append)
    if not outcomes:
        raise StartError(f"{flag} does not start listening at once")
    if isinstance(outcome := outcomes[0], Failure):
        cause = getattr(outcome.value, "socketError", outcome.value)
        raise StartError(f"{getattr(cause, 'strerror', None) or cause}: {flag}")
    return outcome
