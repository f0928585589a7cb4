"""TLS over any endpoint. It is Python's `ssl`, so that the bot kit trusts just what this does."""

import contextlib
import ssl

from twisted.internet import error
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import (
    IProtocol,
    IProtocolFactory,
    IReactorTime,
    IStreamClientEndpoint,
    ITCPTransport,
)
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.client.settings.pins import Pin
from marias.protocol.dialling import tls
from marias.protocol.dialling.trust import Changed, Unverified

HANDSHAKE_SECONDS = 10
_RECORD = 1 << 14


@implementer(IStreamClientEndpoint)
class TlsEndpoint:
    """The protocol is made only once the certificate is trusted, so it cannot speak too soon."""

    def __init__(
        self, clock: IReactorTime, plain: IStreamClientEndpoint, host: str, pin: Pin
    ) -> None:
        self._clock, self._plain, self._pin = clock, plain, pin
        self._name = tls.certified_name(host)

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        return Deferred.fromCoroutine(self._connect(protocolFactory))

    async def _connect(self, factory: IProtocolFactory) -> IProtocol:
        if not (pinned := self._pin.fingerprint):
            return (await self._verified()).carry(factory)
        tunnel = await self._shake_hands(verify=False)
        if (fingerprint := tls.presented(tunnel.secured)) != pinned:
            tunnel.loseConnection()
            raise Changed(fingerprint, pinned)
        self._pin.save()
        return tunnel.carry(factory)

    async def _verified(self) -> "_Tunnel":
        try:
            return await self._shake_hands(verify=True)
        except ssl.SSLCertVerificationError as doubt:
            tunnel = await self._shake_hands(verify=False)
            fingerprint = tls.presented(tunnel.secured)
            tunnel.loseConnection()
            raise Unverified(fingerprint, doubt.verify_code, doubt.verify_message) from None

    async def _shake_hands(self, verify: bool) -> "_Tunnel":
        tunnel = _Tunnel(self._name, verify)
        await connectProtocol(self._plain, tunnel)
        await tunnel.ready.addTimeout(HANDSHAKE_SECONDS, self._clock)
        return tunnel


class _Tunnel(Protocol):
    """A protocol to the socket, and a transport to what it carries."""

    secured: ssl.SSLObject

    def __init__(self, name: str, verify: bool) -> None:
        self.ready: Deferred[None] = Deferred(lambda _: self._fail(CancelledError()))
        self._cause: Exception = error.ConnectionLost()
        self._name, self._verify = name, verify
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._carried: IProtocol | None = None

    def connectionMade(self) -> None:
        if ITCPTransport.providedBy(self.transport):
            self.transport.setTcpNoDelay(True)
        # Reading the trust store takes a while, so it waits until there is a server.
        self.secured = tls.client_context(self._verify).wrap_bio(
            self._incoming, self._outgoing, server_hostname=self._name
        )
        self._greet()

    def dataReceived(self, data: bytes) -> None:
        self._incoming.write(data)
        if not self.ready.called:
            self._greet()
        if self._carried:
            self._deliver(self._carried)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self.ready.called:
            self.ready.errback(self._cause)
        elif self._carried:
            self._carried.connectionLost(reason)

    def carry(self, factory: IProtocolFactory) -> IProtocol:
        protocol = self._carried = factory.buildProtocol(None)  # type: ignore[arg-type]
        assert protocol is not None
        protocol.makeConnection(self)  # type: ignore[arg-type]
        return protocol

    def write(self, data: bytes) -> None:
        # As on any transport, what is written after the end goes nowhere.
        with contextlib.suppress(ssl.SSLError):
            self.secured.write(data)
        self._flush()

    def loseConnection(self) -> None:
        with contextlib.suppress(ssl.SSLError):
            self.secured.unwrap()
        self._hang_up()

    def _fail(self, cause: Exception) -> None:
        self._cause = cause
        self._hang_up()

    def _greet(self) -> None:
        try:
            self.secured.do_handshake()
        except ssl.SSLWantReadError:
            self._flush()
        except ssl.SSLError as failure:
            self._fail(tls.explained(failure))
        else:
            self._flush()
            self.ready.callback(None)

    def _deliver(self, protocol: IProtocol) -> None:
        try:
            while data := self.secured.read(_RECORD):
                protocol.dataReceived(data)
        except ssl.SSLWantReadError:
            self._flush()
            return
        except ssl.SSLError:
            pass  # A record that does not decrypt ends the link, as a cut cable would.
        self.loseConnection()

    def _flush(self) -> None:
        if self.transport and self._outgoing.pending:
            self.transport.write(self._outgoing.read())

    def _hang_up(self) -> None:
        self._flush()
        if self.transport:
            self.transport.loseConnection()
