"""A connection's output: gathered over one turn of the reactor, then written at once."""

import functools
from collections.abc import Callable
from typing import Any

from twisted.internet.abstract import FileDescriptor
from twisted.internet.interfaces import IPullProducer, IReactorTime
from zope.interface import implementer

from marias.frontends.net.backlog import Backlog, Backlogs
from marias.frontends.net.sockets import household, innermost


class Flusher:
    """Flushes every outbox that has lines, with one timer for all of them."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._waiting: list[Outbox] = []
        self.backlogs = Backlogs()

    def collect_soon(self, outbox: "Outbox") -> None:
        if not self._waiting:
            self._clock.callLater(0, self._collect)
        self._waiting.append(outbox)

    def _collect(self) -> None:
        waiting, self._waiting = self._waiting, []
        for outbox in waiting:
            outbox.flush()


@implementer(IPullProducer)
class Outbox:
    def __init__(self, transport: Any, flusher: Flusher) -> None:
        self._transport, self._flusher = transport, flusher
        beneath = innermost(transport)
        self._socket: Any = beneath if isinstance(beneath, FileDescriptor) else None
        """A link has none, and limits its own backlog."""
        is_bare = self._socket is transport
        self._write_at_once: Callable[[bytes], int] | None = (
            transport.getHandle().send if is_bare else None
        )
        """`write` would wait for the reactor's next turn, at twice the system calls."""
        self._lines: list[str] = []
        self._backlog: Backlog | None = None
        """What was left with the socket since its buffer was last empty."""
        self._open = True

    def send(self, line: str) -> None:
        if not self._lines:
            self._flusher.collect_soon(self)
        self._lines.append(line)

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        if not lines or not self._open:
            return
        lines.append("")
        data = "\n".join(lines).encode("utf-8", "replace")
        if self._write_at_once is not None and self._backlog is None:
            try:
                written = self._write_at_once(data)
            except OSError:
                # Whether the buffer is full or the peer gone, the transport knows what to do.
                written = 0
            if written == len(data):
                return
            data = data[written:]
        if self._socket is None:
            self._transport.write(data)
        else:
            self._write_later(data)

    def close(self) -> None:
        self.flush()
        self.discard()

    def discard(self) -> None:
        self._open = False

    def _write_later(self, data: bytes) -> None:
        if self._backlog is None:
            # With the socket itself, since TLS would poll a producer, and not close while it lasts.
            self._socket.registerProducer(self, False)
            if not self._open:
                return
            whose = functools.partial(household, self._transport)
            self._backlog = Backlog(self._flusher.backlogs, whose, self._abort)
        self._transport.write(data)
        self._backlog.resize(self._backlog.size + len(data))

    def resumeProducing(self) -> None:
        """The socket calls this on registration, and then when its buffer is empty."""
        if self._backlog is not None:
            self._forget_backlog()
            self._socket.unregisterProducer()

    def stopProducing(self) -> None:
        """The socket is gone."""
        self._forget_backlog()
        self.discard()

    def _abort(self) -> None:
        self.discard()
        self._socket.abortConnection()

    def _forget_backlog(self) -> None:
        if self._backlog is not None:
            self._backlog.close()
            self._backlog = None
