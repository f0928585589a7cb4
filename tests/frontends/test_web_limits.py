"""The limits of time and memory, on a fake clock."""

from types import SimpleNamespace

import pytest
from twisted.internet.address import IPv6Address
from twisted.internet.defer import succeed
from twisted.internet.task import Clock
from twisted.internet.testing import AccumulatingProtocol, StringTransport
from wsproto import ConnectionType, WSConnection, events

from marias.frontends.link import MAX_UNREAD_BYTES, link
from marias.frontends.web.channel import REQUEST_SECONDS
from marias.frontends.web.site import MAX_HTTP_CONNECTIONS, Site
from marias.frontends.web.websocket import QUIET_SECONDS


class Wire(StringTransport):
    aborted = False

    def abortConnection(self):
        self.aborted = True

    def unregisterProducer(self):
        """As on a socket, it may be called twice."""
        self.producer = None


class World:
    """A site whose links end in `hall`, which only listens."""

    def __init__(self):
        self.reactor, self.hall = Clock(), AccumulatingProtocol()
        self.site = Site(self, {"web-prefix": "/", "web-proxy": [], "web-origin": []})

    def endpoint(self, peer, direct):
        def connect(factory):
            link(self.reactor, client := factory.buildProtocol(peer), self.hall, peer, direct)
            return succeed(client)

        return SimpleNamespace(connect=connect)

    def connect(self, host="192.0.2.1"):
        channel = self.site.buildProtocol(IPv6Address("TCP", host, 1))
        channel.makeConnection(Wire())
        return channel

    def upgrade(self):
        self.channel, self.frames = self.connect(), WSConnection(ConnectionType.CLIENT)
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


def test_lines_wait_for_a_slow_reader_and_pongs_do_not_pile_up(world):
    world.upgrade()
    world.wire.producer.pauseProducing()
    world.hall.transport.write(b"one\ntwo\nthr")
    world.send(events.Ping())
    assert world.received() == []
    world.wire.producer.resumeProducing()
    world.send(events.Ping())
    assert world.received() == [events.Pong, events.TextMessage, events.TextMessage]


def test_a_reader_who_falls_too_far_behind_is_dropped(world):
    world.upgrade()
    world.wire.producer.pauseProducing()
    world.hall.transport.write(b"\n" * (MAX_UNREAD_BYTES + 1))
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
