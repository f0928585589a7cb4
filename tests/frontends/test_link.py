from types import SimpleNamespace

import pytest
from twisted.internet.address import IPv4Address, IPv6Address, UNIXAddress
from twisted.internet.error import ConnectionAborted, ConnectionDone
from twisted.internet.task import Clock
from twisted.internet.testing import AccumulatingProtocol

from marias.frontends.net.backlog import MAX_UNSENT_BYTES, Backlogs
from marias.frontends.net.link import Peer, link
from marias.frontends.net.sockets import origin
from marias.hall.limits.shares import Shares

LOOPBACK = IPv4Address("TCP", "127.0.0.1", 1)


def linked(peer=LOOPBACK, direct=False):
    clock, client, server = Clock(), AccumulatingProtocol(), AccumulatingProtocol()
    link(clock, client, server, Peer(peer, direct, None, Backlogs(), Shares(clock, clock.seconds)))
    return SimpleNamespace(client=client, server=server, settle=lambda: clock.advance(0))


def test_bytes_arrive_in_order_but_never_within_the_write():
    ends = linked()
    ends.client.transport.writeSequence([b"a", b"b"])
    ends.client.transport.write(b"c")
    assert ends.server.data == b""
    ends.settle()
    assert ends.server.data == b"abc"


def test_closing_waits_until_a_paused_end_has_read_everything():
    ends = linked()
    ends.server.transport.pauseProducing()
    ends.client.transport.write(b"last words")
    ends.client.transport.loseConnection()
    ends.settle()
    assert (ends.server.data, ends.server.closed) == (b"", False)
    ends.server.transport.resumeProducing()
    ends.settle()
    assert ends.server.data == b"last words"
    assert ends.server.closedReason.type is ends.client.closedReason.type is ConnectionDone


def test_a_link_is_cut_when_too_much_waits_for_a_paused_end():
    ends = linked()
    ends.server.transport.pauseProducing()
    ends.client.transport.write(bytes(MAX_UNSENT_BYTES))
    ends.settle()
    assert not ends.client.closed
    ends.client.transport.write(b"!")
    ends.settle()
    assert ends.server.data == b""
    assert ends.server.closedReason.type is ends.client.closedReason.type is ConnectionAborted


def test_a_fault_in_one_end_cuts_the_link():
    ends = linked()
    ends.client.dataReceived = lambda data: 1 / 0
    ends.server.transport.write(b"x")
    ends.settle()
    assert ends.server.closedReason.type is ConnectionAborted


@pytest.mark.parametrize(
    ("peer", "direct", "expected"),
    [
        (LOOPBACK, True, ("127.0.0.1", True)),
        (LOOPBACK, False, ("127.0.0.1", False)),
        (UNIXAddress(None), False, ("unix", False)),
        (IPv6Address("TCP", "::ffff:192.0.2.7", 1), True, ("192.0.2.7", False)),
    ],
)
def test_only_direct_loopback_is_local(peer, direct, expected):
    assert origin(linked(peer, direct).server.transport) == expected
