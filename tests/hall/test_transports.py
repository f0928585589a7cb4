"""The limits on real sockets, bare and wrapped. The hall keeps its fake clock."""

import contextlib
import socket
import ssl

import pytest
from twisted.internet import reactor
from twisted.internet.endpoints import serverFromString

from harness.certificates import make_certificate
from harness.reactor import finish, turn_until
from marias.frontends.net import backlog, tls

MESSAGE = "x" * 1000


class Peer:
    def __init__(self, world, kind, port, certificate, address):
        self._world, self.heard, self.gone = world, b"", False
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**15)
        self.socket.connect(("127.0.0.1", port))
        if kind == "haproxy":
            self.socket.sendall(f"PROXY TCP4 {address} 192.0.2.1 5 6\r\n".encode())
        self.socket.setblocking(False)
        if kind == "tls":
            self.socket = certificate.client_context().wrap_socket(
                self.socket, server_hostname="localhost", do_handshake_on_connect=False
            )
        self.until(b"serv conn")

    def say(self, text, reply):
        self.socket.sendall(f"{text}\n".encode())
        self.until(reply)

    def until(self, reply):
        turn_until(lambda: self.read() or reply in self.heard)

    def read(self):
        """Returns whether the connection has ended."""
        self._world.wait(0)
        with contextlib.suppress(BlockingIOError, ssl.SSLWantReadError):
            while data := self.socket.recv(2**16):
                self.heard += data
            self.gone = True
        return self.gone


@pytest.fixture
def dial(world, tmp_path):
    certificate, ports, peers = make_certificate(tmp_path), [], []
    keeper = tls.CertificateReloader(tls.ServerCertificate.of([certificate.x509], certificate.key))
    behind_tls = tls.TlsFactory(world.clock, keeper, world.front, world.front.shares)

    def dial(kind, address="192.0.2.7"):
        prefix = "haproxy:" if kind == "haproxy" else ""
        endpoint = serverFromString(reactor, f"{prefix}tcp:0:interface=127.0.0.1")
        endpoint.listen(behind_tls if kind == "tls" else world.front).addCallback(ports.append)
        peers.append(Peer(world, kind, ports[-1].getHost().port, certificate, address))
        return peers[-1]

    yield dial
    for peer in peers:
        peer.socket.close()
    for port in ports:
        finish(port.stopListening().addCallback(lambda _: None))
    turn_until(lambda: not world.front.connections)
    assert world.front.backlogs.total == 0


def write_to(world, name, kilobytes):
    """Returns how many had been written when the reader was dropped, if it was."""
    session = world.hall.sessions.find(name)
    for written in range(0, kilobytes, 10):
        if session.connection is None:
            return written
        for _ in range(10):
            session.send(MESSAGE)
        world.wait(0)
        reactor.iterate(0)
    return None


@pytest.mark.parametrize("kind", ["tcp", "haproxy", "tls"])
def test_only_a_reader_that_falls_too_far_behind_is_dropped(world, dial, kind):
    peer = dial(kind)
    peer.say("serv hello 2\nserv newClient Slow", b"serv session")
    for rounds in (1, 2, 3):
        assert write_to(world, "Slow", 600) is None
        turn_until(lambda n=rounds: peer.read() or peer.heard.count(b"x\n") == 600 * n)
    assert 1000 < write_to(world, "Slow", 2000) < 1500


@pytest.mark.parametrize("kind", ["tcp", "haproxy", "tls"])
def test_a_reader_that_is_behind_still_gets_its_last_lines_and_a_close(world, dial, kind):
    peer = dial(kind)
    peer.say("serv hello 2\nserv newClient Slow", b"serv session")
    write_to(world, "Slow", 600)
    world.hall.kick("Slow")
    turn_until(peer.read)
    assert peer.heard.endswith(b"x\nserv bye kicked\n")


def test_slow_readers_together_have_a_limit_too(world, dial, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_UNSENT_IN_ALL", 600_000)
    for name in ("First", "Second"):
        dial("tcp").say(f"serv hello 2\nserv newClient {name}", b"serv session")
    assert write_to(world, "First", 600) is None
    assert write_to(world, "Second", 600) is None
    turn_until(lambda: world.hall.sessions.find("First").connection is None)


@pytest.mark.parametrize("address", ["192.0.2.7", "127.0.0.1", "garbage"])
def test_proxied_connections_count_under_their_own_address_even_if_silent(world, dial, address):
    world.front.max_per_address = 1
    dial("haproxy", address)
    turn_until(lambda: all(c.transport.getPeer().port == 5 for c in world.front.connections))
    world.wait(1)
    second, other = dial("haproxy", address), dial("haproxy", "192.0.2.8")
    second.say("serv newClient Anna", b"serv connRefused")
    other.say("serv newClient Anna", b"serv newClient Anna")
    assert b"serv connRefused" in second.heard
    assert b"serv newClient Anna" in other.heard
