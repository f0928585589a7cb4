"""Runs a bot over TCP, or over standard input and output."""

import socket
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress

from marias.games import Refusal
from marias.kit.seat import Chooser
from marias.kit.turn import BotError
from marias.kit.visit import Plan, Visit, log
from marias.plugin import find_games
from marias.wire import commands
from marias.wire.grammar import render
from marias.wire.text import DEFAULT_PORT, MAX_SERVER_LINE, checked_name, printable

GREETING_SECONDS = 10
RECONNECTING_SECONDS = 30 * 60
"""As long as a server keeps a seat."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 5.0
_PARTING_SECONDS = 2
_IDLE_SECONDS = 30


def play(
    choose: Chooser,
    host: str | None = None,
    port: int = DEFAULT_PORT,
    *,
    name: str | None = None,
    game: str = "voleny",
    table: str | None = None,
    deals: int | None = None,
) -> list[int]:
    """Play at `table`, or else at a quick match of `game`, and return each deal's result.

    Without a `host` it speaks on standard input and output, as the arena expects. It leaves its
    table after so many `deals`, and also before any exception gets out. Raises `BotError`.
    """
    visit = Visit(_plan(name, game, table, deals), choose, find_games())
    if host is None:
        # A stray `print` must not be taken for a move.
        with open(sys.stdout.fileno(), "wb", 0, closefd=False) as out, redirect_stdout(sys.stderr):
            _converse(visit, sys.stdin.buffer.readline, out.write)
    else:
        _stay_connected(visit, host, port)
    return list(visit.results.values())


def _plan(name: str | None, game: str, table: str | None, deals: int | None) -> Plan:
    if deals is not None and deals < 1:
        raise BotError(f"deals must be at least 1, not {deals}")
    wanted = game if table is None else str(table)
    if len(wanted.split()) != 1:
        raise BotError(f"a game or a table is one word, not {wanted!r}")
    seating = (commands.QuickMatch if table is None else commands.Join)(wanted.strip())
    try:
        return Plan(None if name is None else checked_name(name.strip()), seating, deals)
    except Refusal as refusal:
        raise BotError(str(refusal)) from None


def _stay_connected(visit: Visit, host: str, port: int) -> None:
    lost, pause = time.monotonic(), _FIRST_PAUSE
    while True:
        try:
            connection = _connect(host, port)
        except OSError as error:
            if visit.token is None or time.monotonic() - lost > RECONNECTING_SECONDS:
                raise BotError(f"cannot reach {host}:{port}: {error.strerror or error}") from None
        else:
            connected = time.monotonic()
            _use(connection, visit)
            if visit.is_over:
                return
            if visit.token is None:
                raise BotError(f"{host}:{port} hung up without giving the bot a session")
            log.info("The connection is lost; reconnecting")
            lost = time.monotonic()
            if lost - connected > _LONGEST_PAUSE:
                pause = _FIRST_PAUSE
        time.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


def _connect(host: str, port: int) -> socket.socket:
    connection = socket.create_connection((host, port), GREETING_SECONDS)
    try:
        connection.recv(1, socket.MSG_PEEK)
        connection.settimeout(None)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A table can be silent for hours, so it is for the kernel to notice a dead link.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _IDLE_SECONDS)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, _IDLE_SECONDS // 6)
    except OSError:
        connection.close()
        raise
    return connection


def _use(connection: socket.socket, visit: Visit) -> None:
    """Play until the visit is over or the connection is lost."""
    with connection, connection.makefile("rb") as lines:
        try:
            _converse(visit, lines.readline, connection.sendall)
        except BaseException:
            _leave(connection)
            raise
        if visit.is_over:
            _leave(connection)


def _leave(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.settimeout(_PARTING_SECONDS)
        connection.sendall(_encoded([commands.Quit()]))
        # Closing with lines unread would reset the connection, and could lose the last word.
        deadline = time.monotonic() + _PARTING_SECONDS
        while connection.recv(MAX_SERVER_LINE) and time.monotonic() < deadline:
            pass


def _converse(visit: Visit, read: Callable[[int], bytes], write: Callable[[bytes], object]) -> None:
    """Returns when the visit is over or the link is gone. The bot's own errors get out."""
    said: list[commands.Command] = []
    while not visit.is_over:
        try:
            if said:
                write(_encoded(said))
            line = read(MAX_SERVER_LINE + 1)
        except OSError:
            return
        if not line.endswith(b"\n"):
            if len(line) > MAX_SERVER_LINE:
                raise BotError(f"the server sent a line of more than {MAX_SERVER_LINE} bytes")
            return
        said = visit.hear(printable(line.decode(errors="replace")))


def _encoded(said: list[commands.Command]) -> bytes:
    return "".join(f"{render(command)}\n" for command in said).encode()
