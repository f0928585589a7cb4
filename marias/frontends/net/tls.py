"""TLS in front of any front end, with a certificate that can be replaced while people play."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from OpenSSL import SSL
from twisted.internet.interfaces import (
    IAddress,
    IDelayedCall,
    IOpenSSLServerConnectionCreator,
    IProtocolFactory,
    IReactorTime,
)
from twisted.internet.protocol import connectionDone
from twisted.logger import Logger
from twisted.protocols.tls import BufferingTLSTransport, TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.frontends.net import sockets
from marias.frontends.net.intake import Intake
from marias.hall.limits.shares import Shares

HANDSHAKE_SECONDS = 20

_CIPHERS = b"ECDHE+AESGCM:ECDHE+CHACHA20"
"""For TLS 1.2. All those of 1.3 are sound."""

_log = Logger()


def read_chain(pem: bytes) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(pem)
    except (ValueError, x509.InvalidVersion):
        raise ValueError("not a certificate in PEM format") from None


def read_key(pem: bytes) -> Any:
    try:
        return serialization.load_pem_private_key(pem, password=None)
    except TypeError:
        raise ValueError("the key has a passphrase, which a daemon cannot ask for") from None
    except (ValueError, UnsupportedAlgorithm):
        raise ValueError("not a private key in PEM format") from None


@dataclass(frozen=True)
class ServerCertificate:
    """A chain of certificates, the server's own first, and that one's key."""

    chain: list[x509.Certificate]
    context: SSL.Context = field(compare=False)

    @classmethod
    def of(cls, chain: list[x509.Certificate], key: Any) -> "ServerCertificate":
        if chain[0].public_key() != key.public_key():
            raise ValueError("the key does not belong to the first certificate of the chain")
        context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_cipher_list(_CIPHERS)
        context.set_options(SSL.OP_NO_RENEGOTIATION | SSL.OP_NO_COMPRESSION)
        # Players are mostly silent, and an idle connection then holds no buffers.
        context.set_mode(SSL.MODE_RELEASE_BUFFERS)
        try:
            context.use_certificate(chain[0])
            context.use_privatekey(key)
            for issuer in chain[1:]:
                context.add_extra_chain_cert(issuer)
        except (SSL.Error, TypeError) as error:
            raise ValueError(f"OpenSSL refuses it: {error}") from None
        return cls(chain, context)

    def log(self) -> None:
        certificate = self.chain[0]
        end = certificate.not_valid_after_utc
        _log.info(
            "The TLS certificate is valid until {end}, and has SHA-256 fingerprint {fingerprint}",
            end=end.date().isoformat(),
            fingerprint=certificate.fingerprint(hashes.SHA256()).hex(":").upper(),
        )
        if end < datetime.now(UTC):
            _log.warn("The TLS certificate has expired")


@implementer(IOpenSSLServerConnectionCreator)
@dataclass
class CertificateReloader:
    """Holds the certificate for new connections. An open one keeps what it began with."""

    certificate: ServerCertificate

    def serverConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        return SSL.Connection(self.certificate.context)


class _PacedTls(BufferingTLSTransport):
    """Handshakes and records are work too, whatever they carry."""

    factory: Any

    def makeConnection(self, transport: Any) -> None:
        self._intake = Intake(transport, self.factory.shares, super().dataReceived)
        super().makeConnection(transport)

    def dataReceived(self, data: bytes) -> None:
        self._intake.feed(data)

    def pauseProducing(self) -> None:
        self._intake.hold()

    def resumeProducing(self) -> None:
        self._intake.release()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._intake.close()
        super().connectionLost(reason)


class TlsFactory(TLSMemoryBIOFactory):
    """The front end has a connection from its first moment, so its limits count handshakes too."""

    protocol = _PacedTls

    def __init__(
        self,
        clock: IReactorTime,
        certificates: CertificateReloader,
        front_end: IProtocolFactory,
        shares: Shares,
    ) -> None:
        super().__init__(certificates, False, front_end, clock)
        self.clock, self.shares = clock, shares
        self._deadlines: dict[TLSMemoryBIOProtocol, IDelayedCall] = {}

    def buildProtocol(self, addr: IAddress | None) -> Any:
        inner = self.wrappedFactory.buildProtocol(addr)
        return None if inner is None else self.protocol(self, inner)

    def registerProtocol(self, p: TLSMemoryBIOProtocol) -> None:
        # Twisted registers each connection twice.
        if p in self._deadlines:
            return
        sockets.tune(p.transport)
        self._deadlines[p] = self.clock.callLater(HANDSHAKE_SECONDS, self._drop_if_unfinished, p)

    def unregisterProtocol(self, p: TLSMemoryBIOProtocol) -> None:
        if deadline := self._deadlines.pop(p, None):
            deadline.cancel()

    def _drop_if_unfinished(self, connection: TLSMemoryBIOProtocol) -> None:
        del self._deadlines[connection]
        if connection.getHandle().get_peer_finished() is None:
            connection.abortConnection()
