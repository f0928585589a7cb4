import socket

import pytest
from twisted.internet.protocol import Factory
from twisted.internet.task import Clock
from twisted.protocols.wire import Echo

from marias.server.polling import streamline

epollreactor = pytest.importorskip("twisted.internet.epollreactor", exc_type=ImportError)


def test_this_twisted_has_what_the_lean_turn_needs():
    reactor = epollreactor.EPollReactor()
    assert streamline(reactor)
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.setblocking(False)
        reactor.adoptStreamConnection(theirs.fileno(), socket.AF_UNIX, Factory.forProtocol(Echo))
        ours.sendall(b"ahoj")
        reactor.iterate(1)
        reactor.iterate(1)
        assert ours.recv(10, socket.MSG_DONTWAIT) == b"ahoj"
    reactor.disconnectAll()


def test_any_other_reactor_is_left_as_it_is():
    changed = type("EPollReactor", (), {})()
    assert not streamline(Clock())
    assert not streamline(changed)
    assert not vars(changed)
