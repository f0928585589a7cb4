"""TLS over any endpoint, with the trust of Python's `ssl`, which the bot kit uses.

A pinned certificate is taken as it is, and no other is. Without a pin, the system's trust store
must vouch for the certificate and its name. The handshake always runs to its end, so that the
player can be shown the fingerprint, and nothing is said until the certificate has been judged.
"""

import contextlib
import ssl

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding
from OpenSSL import SSL
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import (
    verify_certificate_hostname,
    verify_certificate_ip_address,
)
from twisted.internet.abstract import isIPAddress, isIPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import connectProtocol, wrapClientTLS
from twisted.internet.error import ConnectionLost
from twisted.internet.interfaces import (
    IHandshakeListener,
    IOpenSSLClientConnectionCreator,
    IProtocol,
    IProtocolFactory,
    IReactorTime,
    IStreamClientEndpoint,
)
from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.tls import TLSMemoryBIOProtocol
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.client.settings.pins import Pin
from marias.protocol.dialling import certified_name
from marias.protocol.dialling.trust import Changed, Unverified, fingerprint_of, handshake_error

HANDSHAKE_SECONDS = 10
_CODES = SSL.X509VerificationCodes


@implementer(IStreamClientEndpoint)
class TlsEndpoint:
    """The protocol is made only once the certificate is trusted, so it cannot speak too soon."""

    def __init__(
        self, clock: IReactorTime, plain: IStreamClientEndpoint, host: str, pin: Pin
    ) -> None:
        self._clock, self._plain, self._pin = clock, plain, pin
        self._name = certified_name(host)

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        return Deferred.fromCoroutine(self._connect(protocolFactory))

    async def _connect(self, factory: IProtocolFactory) -> IProtocol:
        gate = _Gate(self._name, self._pin.fingerprint)
        await connectProtocol(wrapClientTLS(gate, self._plain, self._clock), gate)
        assert isinstance(gate.transport, TLSMemoryBIOProtocol)
        try:
            await gate.ready.addTimeout(HANDSHAKE_SECONDS, self._clock)
            gate.judge()
        except Exception:
            if gate.connected:
                gate.transport.abortConnection()
            raise
        self._pin.save()
        protocol = gate.carried = factory.buildProtocol(None)
        assert protocol is not None
        protocol.makeConnection(gate.transport)
        return protocol


@implementer(IOpenSSLClientConnectionCreator, IHandshakeListener)
class _Gate(Protocol):
    """One handshake. Afterwards it passes on to `carried` what arrives."""

    def __init__(self, name: str, pinned: str) -> None:
        self.ready: Deferred[None] = Deferred()
        self.carried: IProtocol | None = None
        self._name, self._pinned = name, pinned
        self._numeric = isIPAddress(name) or isIPv6Address(name)
        self._faults: list[int] = []

    def clientConnectionForTLS(self, tlsProtocol: object) -> SSL.Connection:
        context = SSL.Context(SSL.TLS_CLIENT_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_verify(SSL.VERIFY_PEER, self._note_fault)
        paths = ssl.get_default_verify_paths()
        if (
            not self._pinned
            and (paths.cafile or paths.capath)
            and (store := context.get_cert_store())
        ):
            store.set_flags(ssl.create_default_context().verify_flags)
            with contextlib.suppress(SSL.Error):  # A store that cannot be read vouches for nobody.
                context.load_verify_locations(paths.cafile, paths.capath)
        self._secured = SSL.Connection(context)
        if not self._numeric:
            self._secured.set_tlsext_host_name(self._name.encode())
        return self._secured

    def handshakeCompleted(self) -> None:
        self.ready.callback(None)

    def dataReceived(self, data: bytes) -> None:
        if self.carried:
            self.carried.dataReceived(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected = False
        if self.carried:
            self.carried.connectionLost(reason)
        elif not self.ready.called:
            match reason.value:
                case SSL.Error(args=([*_, (_, _, cause)],)):
                    self.ready.errback(handshake_error(cause))
                case _:
                    self.ready.errback(ConnectionLost())

    def judge(self) -> None:
        """Raises `Changed` or `Unverified`."""
        certificate = self._secured.get_peer_certificate(as_cryptography=True)
        assert certificate is not None
        fingerprint = fingerprint_of(certificate.public_bytes(Encoding.DER))
        if self._pinned:
            if fingerprint != self._pinned:
                raise Changed(fingerprint, self._pinned)
        elif self._faults or not self._is_named_in(certificate):
            code = next(iter(self._faults), _CODES.ERR_HOSTNAME_MISMATCH)
            names = {number: name.removeprefix("ERR_") for name, number in vars(_CODES).items()}
            raise Unverified(
                fingerprint, code, names.get(code, str(code)).lower().replace("_", " ")
            )

    def _note_fault(
        self, _tls: object, _certificate: object, code: int, _depth: int, ok: int
    ) -> bool:
        if not ok:
            self._faults.append(code)
        return True

    def _is_named_in(self, certificate: x509.Certificate) -> bool:
        verify = verify_certificate_ip_address if self._numeric else verify_certificate_hostname
        try:
            verify(certificate, self._name)
        except CertificateError:
            # It has no alternative names, and then `ssl` goes by the common name.
            common = certificate.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)
            return not self._numeric and any(name.value.lower() == self._name for name in common)
        except (VerificationError, ValueError):
            return False
        return True
