"""A connection's output: gathered over one turn of the reactor, then written at once."""

from typing import Any

from twisted.internet.abstract import FileDescriptor
from twisted.internet.interfaces import IPullProducer, IReactorTime
from zope.interface import implementer

MAX_UNSENT_BYTES = 2**20


class Postman:
    """Flushes every outbox that has lines, with one timer for all of them."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._waiting: list[Outbox] = []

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
    def __init__(self, transport: Any, postman: Postman) -> None:
        self._transport, self._postman = transport, postman
        self._is_socket = isinstance(transport, FileDescriptor)
        self._lines: list[str] = []
        self._backlog = 0
        """Bytes left with the transport since its buffer was last empty."""
        self._open = True

    def send(self, line: str) -> None:
        if not self._lines:
            self._postman.collect_soon(self)
        self._lines.append(line)

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        if not lines or not self._open:
            return
        data = ("\n".join(lines) + "\n").encode(errors="replace")
        if self._is_socket:
            self._write_to_socket(data)
        else:
            self._transport.write(data)

    def close(self) -> None:
        self.flush()
        self.discard()

    def discard(self) -> None:
        self._open = False

    def _write_to_socket(self, data: bytes) -> None:
        """`write` would wait for the reactor's next turn, at twice the system calls."""
        if not self._backlog:
            written = self._transport.writeSomeData(data)
            if isinstance(written, int):
                data = data[written:]
            if not data:
                return
            self._transport.registerProducer(self, False)
        self._backlog += len(data)
        self._transport.write(data)
        if self._backlog > MAX_UNSENT_BYTES:
            self.discard()
            self._transport.abortConnection()

    def resumeProducing(self) -> None:
        """The transport calls this on registration, and then when its buffer is empty."""
        if self._backlog:
            self._backlog = 0
            self._transport.unregisterProducer()

    def stopProducing(self) -> None:
        self.discard()
