"""Handshakes in memory, on a fake clock."""

import contextlib
import ssl

import pytest
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import Clock
from twisted.logger import capturedLogs, formatEvent

from harness.certificates import make_certificate
from marias.frontends.net.tls import (
    HANDSHAKE_SECONDS,
    CertificateReloader,
    ServerCertificate,
    TlsFactory,
)
from marias.hall.limits.shares import Shares
from tests.frontends.test_web_limits import Wire


class Handshake:
    def __init__(self, certificate, context, chain=()):
        self.clock, self.wire = Clock(), Wire()
        certificates = CertificateReloader(
            ServerCertificate.of([certificate.x509, *chain], certificate.key)
        )
        factory = TlsFactory(
            self.clock,
            certificates,
            Factory.forProtocol(Protocol),
            Shares(self.clock, self.clock.seconds),
        )
        self.server = factory.buildProtocol(None)
        self.server.makeConnection(self.wire)
        self.heard, self._said = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.client = context.wrap_bio(self.heard, self._said, server_hostname="localhost")

    def go(self, flights=3):
        for _ in range(flights):
            with contextlib.suppress(ssl.SSLWantReadError):
                self.client.do_handshake()
            if said := self._said.read():
                self.server.dataReceived(said)
            self.heard.write(self.wire.value())
            self.wire.clear()


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path)


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
@pytest.mark.parametrize(("flights", "dropped"), [(0, True), (1, True), (2, False)])
def test_only_an_unfinished_handshake_runs_out_of_time(certificate, version, flights, dropped):
    context = certificate.client_context()
    context.maximum_version = version
    handshake = Handshake(certificate, context)
    handshake.go(flights)
    handshake.clock.advance(HANDSHAKE_SECONDS)
    assert handshake.wire.aborted == dropped


def test_a_lost_connection_leaves_no_timer(certificate):
    handshake = Handshake(certificate, certificate.client_context())
    handshake.server.connectionLost()
    assert handshake.clock.getDelayedCalls() == []


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion.TLSv1")
@pytest.mark.parametrize(
    ("version", "ciphers", "alert"),
    [
        (ssl.TLSVersion.TLSv1_1, "ALL:@SECLEVEL=0", "PROTOCOL_VERSION"),
        (ssl.TLSVersion.TLSv1_2, "ECDHE-ECDSA-AES128-SHA", "HANDSHAKE_FAILURE"),
    ],
)
def test_old_versions_and_ciphers_are_refused(certificate, version, ciphers, alert):
    context = certificate.client_context()
    context.minimum_version = context.maximum_version = version
    context.set_ciphers(ciphers)
    with pytest.raises(ssl.SSLError, match=f"ALERT_{alert}"):
        Handshake(certificate, context).go()


def test_the_issuers_are_sent_along(tmp_path):
    root = make_certificate(tmp_path, "root")
    issued = make_certificate(tmp_path, issuer=root)
    context = root.client_context()
    # Up to this version the certificates cross the wire as they are.
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    handshake = Handshake(issued, context, [root.x509])
    handshake.go(flights=1)
    assert root.x509.signature in handshake.heard.read()


def test_an_expired_certificate_is_served_with_a_warning(tmp_path):
    expired = make_certificate(tmp_path, days=(-9, -1))
    with capturedLogs() as events:
        ServerCertificate.of([expired.x509], expired.key).log()
    assert formatEvent(events[-1]) == "The TLS certificate has expired"
