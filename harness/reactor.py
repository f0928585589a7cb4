"""Turning the real reactor by hand, for tests of services that own sockets or threads."""

import time

from twisted.internet import reactor


def turn_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        reactor.iterate(0.01)


def finish(deferred):
    """Wait for the Deferred, and fail if it does."""
    results = []
    deferred.addBoth(results.append)
    turn_until(lambda: results)
    assert results == [None]
