"""The smaller parsers. An input's first line names the one that gets the rest."""

import contextlib
import json
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from twisted.conch.insults.insults import ServerProtocol
from twisted.conch.ssh.keys import Key
from twisted.internet.address import IPv4Address
from twisted.internet.defer import Deferred, succeed
from twisted.internet.testing import StringTransport
from twisted.web.http_headers import Headers

from fuzz.checks import check_message, saved
from marias.client.connection.address import Address
from marias.client.settings.pins import Pin
from marias.client.settings.saved_sessions import SavedSessionFiles
from marias.client.settings.settings import Settings, SettingsFile
from marias.frontends.net.sockets import read_ip
from marias.frontends.web.origins import OriginCheck
from marias.frontends.web.settings import read_origin, read_proxy
from marias.protocol.content import printable
from marias.server.admin.evaluator import Evaluation
from marias.server.admin.prompt import Prompt
from marias.server.admin.redaction import without_secrets
from marias.server.admin.ssh.authorized import read_authorized
from marias.server.lan import SERVICE_TYPE
from marias.server.lan.browse import MAX_SERVER_NAME, shown_name

_MOST_KEYS = 500
_PROXY, _STRANGER = IPv4Address("TCP", "192.0.2.1", 1), IPv4Address("TCP", "198.51.100.1", 1)
_ORIGINS = OriginCheck([read_proxy("192.0.2.0/24")], [read_origin("https://example.org")])


def _address(data: bytes) -> bool:
    try:
        address = Address.parse(data.decode(errors="surrogateescape"))
    except ValueError as error:
        check_message(str(error))
        return False
    check_message(str(address))
    assert Address.parse(str(address)) == address
    return True


def _settings(data: bytes) -> bool:
    path = saved("settings.json", data)
    store = SettingsFile(path)
    if store.fault:
        check_message(store.fault)
        return False
    store.set(bell=False)
    assert not store.fault, store.fault
    assert SettingsFile(path).current == store.current
    return True


def _saved_sessions(data: bytes) -> bool:
    found = SavedSessionFiles(saved("tickets/one.json", data).parent).unheld()
    for session in found:
        assert all(printable(text) == text for text in asdict(session).values())
    return bool(found)


def _pin(data: bytes) -> bool:
    fingerprint = Pin(saved("pin", data)).fingerprint
    check_message(fingerprint)
    return ":" in fingerprint


def _announcement(data: bytes) -> bool:
    name = shown_name(f"{data.decode(errors='replace')}.{SERVICE_TYPE}")
    assert printable(name) == name
    assert len(name) <= MAX_SERVER_NAME
    return bool(name)


def _headers(data: bytes) -> bool:
    headers = Headers()
    for name, _, value in (line.partition(b":") for line in data.split(b"\n")):
        with contextlib.suppress(ValueError):
            headers.addRawHeader(name, value)
    assert _ORIGINS.visitor(_STRANGER, headers).peer == _STRANGER, "a stranger was believed"
    peer, direct = _ORIGINS.visitor(_PROXY, headers)
    assert not direct
    assert str(read_ip(peer.host)) == peer.host
    return _ORIGINS.allows_origin(_PROXY, headers) | _ORIGINS.allows_origin(_STRANGER, headers)


def _keys(data: bytes) -> bool:
    try:
        found = read_authorized(saved("authorized_keys", data))
    except ValueError as error:
        check_message(str(error))
        return False
    for complaint in found.complaints:
        check_message(complaint)
    return True


class _IdleEvaluator:
    """It runs nothing, for what the fuzzer types could be any program."""

    def __init__(self) -> None:
        self.window, self.history, self.variables = None, list[str](), {"table": "text"}

    def run(self, source: str, write: object) -> Deferred[Evaluation]:
        without_secrets(source)
        return succeed(Evaluation())

    def interrupt(self) -> None:
        pass


def _manhole(data: bytes) -> bool:
    evaluator, screen = _IdleEvaluator(), StringTransport()
    terminal = ServerProtocol(Prompt, evaluator, lambda: None)
    terminal.makeConnection(screen)
    with warnings.catch_warnings(action="ignore"):
        terminal.dataReceived(data[:_MOST_KEYS])
    screen.value().decode()
    return bool(evaluator.history)


def _examples() -> Iterator[tuple[Callable[[bytes], bool], str]]:
    for address in "example.org", "192.0.2.1:3210", "[2001:db8::1%eth0]:7", "tls://mariáš.example":
        yield _address, address
    servers = [{"name": "Club", "address": "example.org:3210"}]
    yield _settings, json.dumps({**asdict(Settings("Jiří")), "servers": servers})
    yield (
        _saved_sessions,
        json.dumps({"place": "example.org:3210", "title": "Club", "name": "Jiří", "token": "0123"}),
    )
    yield _pin, "sha256 Fingerprint=" + ":".join(["AB"] * 32)
    key = Key(Ed25519PrivateKey.from_private_bytes(bytes(32))).public().toString("openssh").decode()
    yield _keys, f"# Ana\n{key} ana@example.org\nno-pty {key}"
    yield _manhole, "'Jiří'\x1b[D\x7f\r\x1b[A\x17\x1b[8;24;20t\x01\x1b[3~\x0b\x03"
    yield _manhole, "if tab\t.sp\t:\r\tlogin('a', password=f'{b}')  # token\r\r"
    yield _announcement, "Jiří's  table"
    yield _headers, "host: localhost:3280\norigin: http://localhost:3280"
    forwarded = "x-forwarded-for: 2001:db8::1, 203.0.113.5, 192.0.2.2\nx-forwarded-host: a.example"
    yield _headers, f"{forwarded}\norigin: https://a.example"


_PARSERS = {parser.__name__[1:].encode(): parser for parser, _ in _examples()}


def seeds() -> Iterable[bytes]:
    return (f"{parser.__name__[1:]}\n{example}".encode() for parser, example in _examples())


def words() -> Iterable[str]:
    return ("::ffff:192.0.2.1", "xn--", "via", "forwarded", "@", "]", "..")


def check(data: bytes) -> bool:
    name, _, rest = data.partition(b"\n")
    return name in _PARSERS and _PARSERS[name](rest)
