"""The limits of time and memory, on a fake clock."""

import pytest
from twisted.internet.address import IPv6Address
from twisted.internet.task import Clock
from twisted.internet.testing import AccumulatingProtocol, StringTransport
from wsproto import ConnectionType, WSConnection, events

from marias.frontends.gateway import MAX_HTTP_CONNECTIONS, HallGateway
from marias.frontends.line.factory import LineFactory
from marias.frontends.net import backlog
from marias.frontends.net.backlog import MAX_UNSENT_BYTES
from marias.frontends.web.channel import REQUEST_SECONDS
from marias.frontends.web.site import Site
from marias.frontends.web.websocket import QUIET_SECONDS


class Wire(StringTransport):
    aborted = False

    def abortConnection(self):
        self.aborted = True

    def unregisterProducer(self):
        """As on a socket, it may be called twice."""
        self.producer = None

    def _checkState(self):
        """A socket may be paused and resumed while it closes."""


class FullWire(Wire):
    """Its peer reads nothing."""

    def write(self, data):
        super().write(data)
        if self.producer is not None:
            self.producer.pauseProducing()


class World:
    """A site whose links end in `hall`, which only listens."""

    def __init__(self):
        self.reactor, self.cpu = Clock(), Clock()
        self.lines = LineFactory(self.reactor, 10, self.cpu.seconds)
        self.lines.buildProtocol = self._listen
        settings = {"web-prefix": "/", "web-proxy": [], "web-origin": []}
        self.site = Site(HallGateway(self.reactor, None, self.lines), settings)

    def _listen(self, _):
        self.hall = AccumulatingProtocol()
        return self.hall

    def connect(self, host="192.0.2.1", wire=Wire):
        peer = IPv6Address("TCP", host, 1)
        channel = self.site.buildProtocol(peer)
        channel.makeConnection(wire(peerAddress=peer))
        return channel

    def upgrade(self, host="192.0.2.1"):
        self.channel, self.frames = self.connect(host), WSConnection(ConnectionType.CLIENT)
        self.wire = self.channel.transport
        self.send(events.Request("localhost", "/ws"))
        assert self.received() == [events.AcceptConnection]

    def send(self, event):
        self.channel.dataReceived(self.frames.send(event))

    def received(self):
        self.reactor.advance(0)
        self.frames.receive_data(self.wire.value())
        self.wire.clear()
        return [type(event) for event in self.frames.events()]


@pytest.fixture
def world():
    return World()


def test_a_request_that_trickles_in_runs_out_of_time(world):
    channel = world.connect()
    for _ in range(REQUEST_SECONDS):
        assert not channel.transport.disconnecting
        channel.dataReceived(b"G")
        world.reactor.advance(1)
    assert channel.transport.disconnecting


def test_a_peer_that_does_not_let_go_after_the_last_response_is_dropped(world):
    channel = world.connect()
    channel.dataReceived(b"GET / HTTP/1.0\r\n\r\n")
    assert channel.transport.disconnecting
    world.reactor.pump([REQUEST_SECONDS, channel.abortTimeout])
    assert channel.transport.aborted


def test_the_oldest_http_connection_gives_way_and_a_websocket_does_not(world):
    world.upgrade()
    oldest, *others = (world.connect().transport for _ in range(MAX_HTTP_CONNECTIONS + 1))
    assert oldest.aborted
    assert not any(wire.aborted for wire in (world.wire, *others))


def test_a_flood_of_http_connections_costs_only_its_own_address(world):
    visitor = world.connect("::ffff:192.0.2.7").transport
    first, *_ = (world.connect(f"2001:db8::{n}").transport for n in range(MAX_HTTP_CONNECTIONS))
    assert (visitor.aborted, first.aborted) == (False, True)


def test_a_silent_websocket_is_pinged_and_then_dropped(world):
    world.upgrade()
    world.reactor.advance(QUIET_SECONDS)
    assert world.received() == [events.Ping]
    world.send(events.Pong())
    world.reactor.advance(QUIET_SECONDS)
    assert not world.wire.aborted
    assert not world.wire.disconnecting
    world.reactor.advance(QUIET_SECONDS)
    assert world.wire.aborted


def test_lines_wait_for_a_slow_reader_and_so_do_its_pings(world):
    world.upgrade()
    world.wire.producer.pauseProducing()
    world.hall.transport.write(b"one\ntwo\nthr")
    world.send(events.Ping())
    assert world.received() == []
    assert world.wire.producerState == "paused"
    world.wire.producer.resumeProducing()
    assert world.received() == [events.Pong, events.TextMessage, events.TextMessage]


def test_a_reader_who_falls_too_far_behind_is_dropped(world):
    world.upgrade()
    world.wire.producer.pauseProducing()
    world.hall.transport.write(b"\n" * (MAX_UNSENT_BYTES + 1))
    assert world.received() == [events.CloseConnection]
    world.reactor.advance(QUIET_SECONDS)
    assert world.hall.closed
    assert world.wire.aborted


def test_a_lost_websocket_leaves_no_link_and_no_timer(world):
    world.upgrade()
    world.channel.connectionLost()
    world.reactor.advance(0)
    assert world.hall.closed
    assert world.reactor.getDelayedCalls() == []


def test_slow_websockets_have_a_total_that_costs_the_greediest_address(world, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_UNSENT_IN_ALL", 450_000)
    links = []
    for host in ["192.0.2.7", *["192.0.2.66"] * 10]:
        world.upgrade(host)
        world.wire.producer.pauseProducing()
        world.hall.transport.write(b"\n" * 100_000)
        links.append(world.hall)
    world.reactor.advance(0)
    assert [bool(link.closed) for link in links] == [False] + [True] * 7 + [False] * 3
    assert world.lines.backlogs.total == 400_000


def test_pipelined_requests_wait_until_each_response_is_read(world):
    channel = world.connect(wire=FullWire)
    channel.dataReceived(b"GET / HTTP/1.1\r\n\r\n" * 100)
    for responses in (1, 2, 3):
        assert channel.transport.value().count(b"HTTP/1.1 200") == responses
        assert channel.transport.producerState == "paused"
        channel.resumeProducing()


def test_unread_responses_count_towards_the_total(world, monkeypatch):
    first, second = world.connect(wire=FullWire), world.connect(wire=FullWire)
    first.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
    monkeypatch.setattr(backlog, "MAX_UNSENT_IN_ALL", world.lines.backlogs.total)
    second.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
    assert (first.transport.aborted, second.transport.aborted) == (True, False)


def test_an_address_that_has_had_its_share_waits_with_its_requests(world):
    world.lines.shares.run("192.0.2.66", world.cpu.advance, 0.05)
    greedy, other = world.connect("192.0.2.66"), world.connect("192.0.2.7")
    for channel in (greedy, other):
        channel.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
    assert b" 200 OK" in other.transport.value()
    assert (greedy.transport.value(), greedy.transport.producerState) == (b"", "paused")
    world.reactor.advance(0.2)
    assert b" 200 OK" in greedy.transport.value()
    assert greedy.transport.producerState == "producing"
