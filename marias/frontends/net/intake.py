"""Reading a socket no faster than its household's share of the reactor allows."""

from collections.abc import Callable
from typing import Any

from marias.frontends.net import sockets
from marias.hall.limits.shares import Shares


class Intake:
    """Passes bytes to `take`, in pieces whose length `piece` tells from what is unread.

    The socket is not read while any are left, or while the intake is held.
    """

    def __init__(
        self,
        transport: Any,
        shares: Shares,
        take: Callable[[bytes], None],
        piece: Callable[[bytes], int] = len,
    ) -> None:
        self._transport, self._shares, self._piece = transport, shares, piece
        self._take: Callable[[bytes], None] | None = take
        self.household: str | None = None
        self._unread = b""
        self._located = self._held = self._paused = self._busy = False

    def feed(self, data: bytes) -> None:
        if not self._located:
            # Behind the PROXY protocol, the peer is known only from its first bytes on.
            self._located, self.household = True, sockets.household(self._transport)
        self._unread += data
        self._pass_on()

    def charge(self, work: Callable[..., None], *arguments: Any) -> None:
        """Do other work for this peer, at its household's cost."""
        self._shares.run(self.household, work, *arguments)

    def hold(self) -> None:
        self._held = True
        self._steer()

    def release(self) -> None:
        self._held = False
        self._pass_on()

    def close(self) -> None:
        self._take, self._unread = None, b""

    def _pass_on(self) -> None:
        if not self._busy:
            self._busy = True
            self._go_on()
        self._steer()

    def _go_on(self) -> None:
        while self._unread and self._take is not None and not self._held:
            if self._shares.must_wait(self.household, self._wake):
                return
            length = self._piece(self._unread)
            piece, self._unread = self._unread[:length], self._unread[length:]
            self.charge(self._take, piece)
        self._busy = False

    def _wake(self) -> None:
        try:
            self._go_on()
        except Exception:
            self._transport.abortConnection()
            raise
        self._steer()

    def _steer(self) -> None:
        if self._take is None:
            return
        was_paused, self._paused = self._paused, self._held or bool(self._unread)
        if self._paused:
            # Each time, because Twisted's HTTP resumes the socket after every response.
            self._transport.pauseProducing()
        elif was_paused:
            self._transport.resumeProducing()
