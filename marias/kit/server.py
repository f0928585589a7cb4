"""A bot's server, and a socket to it that has been greeted."""

import io
import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from selectors import EVENT_READ, DefaultSelector
from urllib.parse import urlsplit

from marias.kit.turn import BotError
from marias.protocol.content import DEFAULT_PORT
from marias.protocol.dialling import DEFAULT_TLS_PORT, NUDGE, NUDGE_AFTER, TLS_SCHEME, ascii_host
from marias.protocol.dialling.trust import (
    Changed,
    HandshakeFailed,
    NotTls,
    Unverified,
    checked_fingerprint,
)

GREETING_SECONDS = 10
_IDLE_SECONDS = 30
_TLS_ALERT = b"\x15"
_TO_TRUST = "give it as fingerprint= to play(), or as --fingerprint to marias bot"


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    tls: bool = False
    pinned: str = ""

    @classmethod
    def of(cls, host: str, port: int | None, fingerprint: str | None) -> "Server":
        """From the arguments of `play`."""
        host = host.strip()
        if not host.lower().startswith(TLS_SCHEME):
            if fingerprint is not None:
                raise BotError(f"a fingerprint needs an address that begins with {TLS_SCHEME}")
            return cls(host, DEFAULT_PORT if port is None else port)
        try:
            parts = urlsplit(host)
            ports = {parts.port, port} - {None}
            name = ascii_host(parts.hostname or "")
            pinned = "" if fingerprint is None else checked_fingerprint(fingerprint)
        except ValueError as error:
            raise BotError(f"cannot use {host}: {error}") from None
        if not name or len(ports) > 1:
            raise BotError(f"cannot use {host}: it takes one host and at most one port")
        return cls(name, parts.port or port or DEFAULT_TLS_PORT, True, pinned)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{TLS_SCHEME * self.tls}{host}:{self.port}"

    def connect(self) -> tuple[socket.socket, io.BufferedReader]:
        """Raises `OSError` if another attempt may do better, and else `BotError`."""
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(self._secured() if self.tls else self._plain())
            lines = on_failure.enter_context(connection.makefile("rb"))
            if not self.tls and _is_silent(connection):
                self._nudge(connection, lines)
            lines.peek(1)
            connection.settimeout(None)
            on_failure.pop_all()
        return connection, lines

    def _nudge(self, connection: socket.socket, lines: io.BufferedReader) -> None:
        with suppress(ConnectionError):
            connection.sendall(NUDGE)
            if lines.peek(1)[:1] not in (b"", _TLS_ALERT):
                return
        raise OSError(f"it does not greet; if that port is for TLS, use {TLS_SCHEME}{self}")

    def _plain(self) -> socket.socket:
        connection = socket.create_connection((self.host, self.port), GREETING_SECONDS)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A table can be silent for hours, so it is for the kernel to notice a dead link.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _IDLE_SECONDS)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, _IDLE_SECONDS // 6)
        return connection

    def _secured(self) -> socket.socket:
        from marias.kit.tls import secured

        try:
            return secured(self._plain, self.host, self.pinned)
        except NotTls:
            raise OSError("it does not speak TLS on that port") from None
        except HandshakeFailed as error:
            raise OSError(f"TLS has failed ({error})") from None
        except Unverified as doubt:
            raise BotError(
                f"the certificate of {self} cannot be verified ({doubt.reason.rstrip('.')}). "
                f"Its SHA-256 fingerprint is {doubt.fingerprint}. "
                f"If the server's operator confirms that, {_TO_TRUST}"
            ) from None
        except Changed as doubt:
            raise BotError(
                f"WARNING: the certificate of {self} is not the trusted one, so nothing was sent. "
                f"Its SHA-256 fingerprint is {doubt.fingerprint}, not {doubt.pinned}. "
                f"If the server's operator confirms the new one, {_TO_TRUST}"
            ) from None


def _is_silent(connection: socket.socket) -> bool:
    with DefaultSelector() as selector:
        selector.register(connection, EVENT_READ)
        return not selector.select(NUDGE_AFTER)
