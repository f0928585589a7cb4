import pytest

from harness.certificates import make_certificate
from marias.kit import BotError, play
from marias.kit import server as kit_server
from tests.tls_server import TlsServer

WELCOME = "serv connAccepted\nserv hello 2 x\nserv session t0ken\n"
KICKED = WELCOME + "serv bye kicked\n"


@pytest.fixture
def server(tmp_path):
    with TlsServer(make_certificate(tmp_path), KICKED) as running:
        running.address = f"tls://127.0.0.1:{running.port}"
        yield running


def test_a_certificate_that_the_system_trusts_is_enough(server, tmp_path, monkeypatch):
    authority = make_certificate(tmp_path, "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.path))
    server.certificate = make_certificate(tmp_path, issuer=authority)
    with pytest.raises(BotError, match="kicked"):
        play(None, "TLS://127.0.0.1", server.port)
    server.certificate = make_certificate(tmp_path, hosts=["127.0.0.2"], issuer=authority)
    with pytest.raises(BotError, match="mismatch"):
        play(None, server.address)


def test_an_unknown_certificate_hears_nothing_until_its_fingerprint_is_given(server):
    fingerprint = server.certificate.fingerprint
    with pytest.raises(BotError, match=f"self-signed.*{fingerprint}.*fingerprint=.*--fingerprint"):
        play(None, server.address)
    assert server.all_heard() == b""
    with pytest.raises(BotError, match="kicked"):
        play(None, server.address, fingerprint=fingerprint)
    assert b"serv newClient bot" in server.all_heard()


def test_a_certificate_that_changes_under_a_bot_never_gets_its_token(
    server, tmp_path, caplog, monkeypatch
):
    def change(record):
        server.certificate = make_certificate(tmp_path, "new")
        server.hang_up()

    server.greeting = WELCOME + "lobby joined 1 voleny\n"
    caplog.set_level("INFO", "marias.kit")
    monkeypatch.setattr(caplog.handler, "emit", change)
    with pytest.raises(BotError, match="WARNING"):
        play(None, server.address, fingerprint=server.certificate.fingerprint)
    assert b"t0ken" not in server.all_heard()


def test_the_wrong_kind_of_port_is_named(server, monkeypatch):
    monkeypatch.setattr(kit_server, "NUDGE_AFTER", 0)
    with pytest.raises(BotError, match=f"use {server.address}"):
        play(None, "127.0.0.1", server.port)
    server.certificate = None
    with pytest.raises(BotError, match="does not speak TLS"):
        play(None, server.address)


@pytest.mark.parametrize(
    ("host", "options", "cause"),
    [
        ("127.0.0.1", {"fingerprint": "ab" * 32}, "begins with tls://"),
        ("tls://127.0.0.1", {"fingerprint": ""}, "32 pairs"),
        ("tls://127.0.0.1:1", {"port": 2}, "at most one port"),
        ("tls://127.0.0.1:x", {}, "cannot use"),
        ("tls://", {}, "one host"),
    ],
)
def test_an_address_that_cannot_work_is_an_error(host, options, cause):
    with pytest.raises(BotError, match=cause):
        play(None, host, **options)
