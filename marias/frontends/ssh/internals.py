"""Every private part of Twisted and urwid that SSH needs, for want of a public way."""

from typing import Any

from twisted.logger import Logger


class Unlogged:
    """Conch would log every step of a peer, and a traceback for whatever it is refused."""

    _log = Logger(observer=lambda event: None)  # type: ignore[arg-type]


def holds_packets_for_key_exchange(transport: Any) -> bool:
    return bool(transport._blockedByKeyExchange)


def close_resize_pipe(screen: Any) -> None:
    """urwid would leave these two descriptors to the garbage collector."""
    screen._resize_pipe_rd.close()
    screen._resize_pipe_wr.close()
