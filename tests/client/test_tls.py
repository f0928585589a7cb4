"""Which certificates the client trusts, and what it says to a server before it does."""

import dataclasses
import socket

import pytest
from twisted.internet import reactor
from twisted.internet.task import Clock

from harness.certificates import make_certificate
from harness.daemon import run_marias
from harness.embedded import WELCOME, cable_to
from harness.plain_client import Conversation, environment_of
from marias.client.connection.address import Address
from marias.client.connection.target import remote_target
from marias.client.connection.tls import HANDSHAKE_SECONDS, TlsEndpoint
from marias.client.settings.saved_sessions import SavedSession, SavedSessions
from marias.protocol.dialling import NUDGE_AFTER
from marias.protocol.dialling.trust import checked_fingerprint
from tests.tls_server import TlsServer


@pytest.fixture(autouse=True)
def authority(tmp_path, monkeypatch):
    made = make_certificate(tmp_path, "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(made.path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return made


@pytest.fixture
def server(tmp_path):
    with TlsServer(make_certificate(tmp_path), WELCOME) as running:
        yield running


def target_at(cable, address="tls://localhost", fingerprint="", *, clock=None):
    """The real target, but with the cable for its network."""
    address = Address.parse(address)
    target = remote_target(reactor, address, fingerprint)
    if not address.tls:
        return dataclasses.replace(target, endpoint=cable)
    endpoint = TlsEndpoint(clock, cable, address.host, target.pin)
    return dataclasses.replace(target, endpoint=endpoint)


@pytest.fixture
def connect(embed, server):
    def connect(*where, password="", **surroundings):
        client = embed(cable_to(server.port), **surroundings)
        client.app.enter(
            lambda: target_at(client.cable, *where, clock=client.clock), "Ana", password
        )
        return client

    return connect


def halves(certificate):
    return certificate.fingerprint[:48], certificate.fingerprint[48:]


@pytest.mark.parametrize(
    ("typed", "certified"),
    [
        ("club.example.", "club.example"),
        ("127.0.0.1", "127.0.0.1"),
        ("[::1]", "::1"),
        ("Straße.example", "xn--strae-oqa.example"),
    ],
)
def test_a_trusted_certificate_needs_no_question(
    connect, server, authority, tmp_path, typed, certified
):
    server.certificate = make_certificate(tmp_path, hosts=[certified], issuer=authority)
    connect(f"tls://{typed}").see("as Ana.", "The connection is encrypted.")
    assert not (tmp_path / "marias" / "pins").exists()


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [
        ({"issuer": None}, "self-signed"),
        ({"hosts": ["other.example"]}, "another address"),
        ({"days": (-2, -1)}, "expired"),
        ({"days": (1, 2)}, "not valid yet"),
    ],
)
@pytest.mark.parametrize("key", ["enter", "esc"])
def test_an_unverified_certificate_is_explained_and_declined_by_default(
    connect, server, authority, tmp_path, flaw, reason, key
):
    server.certificate = make_certificate(tmp_path, **{"issuer": authority, **flaw})
    ana = connect(password="secret word")
    ana.see(reason, *halves(server.certificate))
    ana.press(key)
    ana.see("c Connect")
    assert server.all_heard() == b""
    assert not (tmp_path / "marias" / "pins").exists()


def test_an_authority_that_the_system_does_not_know_vouches_for_nobody(connect, server, tmp_path):
    server.certificate = make_certificate(tmp_path, issuer=make_certificate(tmp_path, "stranger"))
    connect().see("signed by an authority")
    assert server.all_heard() == b""


def test_a_yes_pins_the_certificate_for_that_host_and_port_alone(connect, server):
    ana = connect(password="secret")
    ana.click("[ Trust it from now on ]")
    ana.until(lambda: b"serv login Ana secret" in server.heard)
    assert "secret" not in "".join(ana.cable.sent)
    connect().see("as Ana.")
    connect("tls://localhost:99").see("Unknown certificate")
    connect("tls://127.0.0.1").see("Unknown certificate")


def test_a_changed_certificate_is_refused_on_a_reconnect_even_if_the_system_trusts_it(
    connect, server, authority, tmp_path
):
    old, saved_sessions = server.certificate, SavedSessions()
    ana = connect("tls://localhost", old.fingerprint, saved_sessions=saved_sessions)
    ana.see("as Ana.")
    server.certificate = new = make_certificate(tmp_path, "new", issuer=authority)
    ana.cable.cut()
    ana.wait(1)
    ana.see("WARNING", *halves(old), *halves(new), "--fingerprint")
    assert "Trust it" not in ana.text
    assert b"t0ken" not in server.all_heard()

    connect("tls://localhost", "00" + new.fingerprint[2:][::-1]).see("WARNING")
    assert (tmp_path / "marias/pins/localhost:3211").read_text() == f"{old.fingerprint}\n"
    again = connect("tls://localhost", new.fingerprint, saved_sessions=saved_sessions)
    again.until(lambda: b"serv resume t0ken" in server.heard)
    connect().see("as Ana.")


def test_a_reconnect_asks_nothing_of_a_player_who_may_be_typing(
    connect, server, authority, tmp_path
):
    server.certificate = make_certificate(tmp_path, issuer=authority)
    ana = connect()
    ana.see("as Ana.")
    server.certificate = make_certificate(tmp_path, "new")
    ana.cable.cut()
    ana.wait(1)
    ana.see("Certificate refused", "self-signed")
    assert "[ Trust" not in ana.text
    assert b"t0ken" not in server.all_heard()


def test_a_damaged_pin_lets_no_certificate_in(connect, tmp_path):
    (tmp_path / "marias/pins").mkdir(parents=True)
    (tmp_path / "marias/pins/localhost:3211").write_bytes(b"\xff")
    connect().see("WARNING")


def test_a_token_got_over_tls_never_goes_out_in_plain_text(connect, server):
    saved_sessions = SavedSessions()
    key = target_at(None, "tls://club.example:99").key
    saved_sessions.put_aside(SavedSession(key, "club", "Ana", "precious"))
    server.certificate = None
    ana = connect("club.example:99", saved_sessions=saved_sessions)
    ana.see("The connection is not encrypted.")
    ana.until(lambda: b"serv newClient Ana" in server.heard)
    assert b"precious" not in server.heard


def test_a_plain_port_is_not_fallen_back_on(connect, server):
    server.certificate = None
    ana = connect()
    ana.see("does not speak TLS")
    assert ana.cable.attempts == 1
    assert b"serv" not in server.all_heard()


def test_a_tls_port_reached_in_plain_text_gets_the_right_address_named(connect):
    ana = connect("localhost:3211")
    ana.wait(NUDGE_AFTER)
    ana.see("does not answer as a marias server", "tls://localhost:3211")


def test_a_handshake_that_stalls_is_given_up(embed):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ana = embed(cable_to(silent.getsockname()[1]))
        ana.app.enter(lambda: target_at(ana.cable, clock=ana.clock), "Ana")
        ana.wait(HANDSHAKE_SECONDS)
        ana.see("does not answer.")
        assert ana.cable.socket is None


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [("", "Nothing was sent"), ("1", "Nothing was sent"), (" YES ", "is encrypted")],
)
def test_plain_mode_takes_only_a_yes(server, answer, outcome):
    cable = cable_to(server.port)
    clock = Clock()
    ana = Conversation(cable, "Ana", target=target_at(cable, clock=clock), clock=clock)
    ana.hear(server.certificate.fingerprint)
    ana.hear("Enter alone means no")
    ana.type(answer)
    ana.hear(outcome)
    clock.advance(0)  # TLS gathers its writes until the next turn.
    ana.close()
    assert (b"Ana" in server.all_heard()) == (answer == " YES ")


def test_a_script_is_not_asked_but_told_the_flag(server, tmp_path):
    address, fingerprint = f"tls://127.0.0.1:{server.port}", server.certificate.fingerprint
    refused = run_marias("connect", address, input="yes\n", env=environment_of(tmp_path))
    assert refused.returncode == 1
    assert fingerprint in refused.stderr.splitlines()
    assert f"marias connect {address} --fingerprint" in refused.stderr
    assert server.all_heard() == b""
    server.greeting = "serv connRefused\n"
    for flags in ["--fingerprint", fingerprint.lower()], []:
        reached = run_marias("connect", address, *flags, input="", env=environment_of(tmp_path))
        assert "is full" in reached.stderr


def test_a_fingerprint_is_read_as_tools_print_it():
    wanted = ":".join(["AB"] * 32)
    for typed in wanted, "ab" * 32, f"sha256 Fingerprint={wanted}\r\n", "SHA256:" + "ab " * 32:
        assert checked_fingerprint(typed) == wanted
    for typed in "", wanted[3:], wanted + ":AB", "zz" * 32:
        with pytest.raises(ValueError, match="32 pairs"):
            checked_fingerprint(typed)
