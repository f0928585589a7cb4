"""Commands whose outcome somebody waits for."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from marias.protocol.commands import Command
from marias.protocol.replies import Reply
from marias.text.i18n import _

TIMEOUT = 20
MAX_REPLIES = 10_000


class Request(NamedTuple):
    command: Command
    last: type[Reply]
    """The kind of reply that completes it."""
    done: Callable[[list[Reply]], object]
    failed: Callable[[str], object]
    timeout: float = TIMEOUT


class Requests:
    """One is on the wire at a time, because a refusal does not say what it refuses."""

    def __init__(self, clock: IReactorTime, send: Callable[[Command], None]) -> None:
        self._clock = clock
        self._send = send
        self._queue: deque[Request] = deque()
        self._replies: list[Reply] = []
        self._timer: IDelayedCall | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._queue)

    def add(self, request: Request) -> None:
        self._queue.append(request)
        if len(self._queue) == 1:
            self._send_first()

    def hear(self, reply: Reply) -> None:
        if not self._queue:
            return
        if isinstance(reply, self._queue[0].last):
            replies = [*self._replies, reply]
            self._finish().done(replies)
        elif len(self._replies) < MAX_REPLIES:
            self._replies.append(reply)

    def fail(self, why: str) -> None:
        self._finish().failed(why)

    def fail_all(self, why: str) -> None:
        for request in self.abandon():
            request.failed(why)

    def abandon(self) -> deque[Request]:
        abandoned, self._queue = self._queue, deque()
        self._stop_timer()
        return abandoned

    def _send_first(self) -> None:
        self._replies = []
        request, silence = self._queue[0], _("The server does not answer.")
        self._timer = self._clock.callLater(request.timeout, self.fail, silence)
        self._send(request.command)

    def _finish(self) -> Request:
        self._stop_timer()
        request = self._queue.popleft()
        if self._queue:
            self._send_first()
        return request

    def _stop_timer(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
