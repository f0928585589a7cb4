"""A leaner turn for Twisted's epoll reactor.

Twisted sets up a logging context for every event, which only its legacy log reads. That takes
nearly a tenth of a move's time.
"""

from typing import Any


def streamline(reactor: Any) -> bool:
    """Says whether it did. It needs private parts, and leaves a reactor without them as it is."""
    if type(reactor).__name__ != "EPollReactor":
        return False
    try:
        poll, selectables = reactor._poller.poll, reactor._selectables
        serve = reactor._doReadOrWrite
    except AttributeError:
        return False

    def turn(timeout: float | None) -> None:
        for descriptor, event in poll(timeout):
            if (selectable := selectables.get(descriptor)) is not None:
                serve(selectable, descriptor, event)

    reactor.doIteration = turn
    return True
