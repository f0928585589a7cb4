"""Runs a bot over TCP, or over standard input and output."""

import io
import socket
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import replace

from marias.games import Refusal
from marias.kit.server import Server
from marias.kit.session import BotGoal, BotSession, Chooser, Seating, log
from marias.kit.turn import BotError, FinishedDeal
from marias.plugin import find_games
from marias.protocol import commands
from marias.protocol.content import MAX_SERVER_LINE, checked_name, printable
from marias.protocol.dialling.pauses import pause_after
from marias.protocol.tournament import JoinTournament

RECONNECTING_SECONDS = 30 * 60
"""As long as a server keeps a seat."""
_PARTING_SECONDS = 2


def play(
    choose: Chooser,
    host: str | None = None,
    port: int | None = None,
    *,
    name: str | None = None,
    game: str = "voleny",
    table: str | None = None,
    deals: int | None = None,
    fingerprint: str | None = None,
    on_deal: Callable[[FinishedDeal], object] | None = None,
    tournament: str | None = None,
) -> list[int]:
    """Play at `table`, or else at a quick match of `game`, and return each deal's result.

    With `tournament` it enters that instead, and plays all its rounds.

    A `host` that begins with `tls://` is reached over TLS. The system must trust its certificate,
    unless `fingerprint` names the only one to accept.

    Without a `host` it speaks on standard input and output, as the arena expects. It leaves its
    table after so many `deals` or at the end of a match, and also before any exception gets out.
    Raises `BotError`.

    `on_deal` is called once at the end of each deal that the bot has played.
    """
    goal = replace(_goal(name, game, table, tournament, deals), on_deal=on_deal)
    session = BotSession(goal, choose, find_games())
    if host is None:
        # A stray `print` must not be taken for a move.
        with open(sys.stdout.fileno(), "wb", 0, closefd=False) as out, redirect_stdout(sys.stderr):
            _converse(session, sys.stdin.buffer.readline, out.write)
    else:
        _stay_connected(session, Server.of(host, port, fingerprint))
    return list(session.results.values())


def _goal(
    name: str | None, game: str, table: str | None, tournament: str | None, deals: int | None
) -> BotGoal:
    if deals is not None and deals < 1:
        raise BotError(f"deals must be at least 1, not {deals}")
    seating = _seating(game, table, tournament)
    try:
        return BotGoal(None if name is None else checked_name(name.strip()), seating, deals)
    except Refusal as refusal:
        raise BotError(str(refusal)) from None


def _seating(game: str, table: str | None, tournament: str | None) -> Seating:
    if tournament is not None:
        if table is not None:
            raise BotError("a bot plays at a table or in a tournament, not both")
        return JoinTournament(_one_word(tournament, "a tournament"))
    wanted = _one_word(game if table is None else table, "a game or a table")
    return commands.QuickMatch(wanted) if table is None else commands.Join(wanted)


def _one_word(given: object, what: str) -> str:
    if len(words := str(given).split()) != 1:
        raise BotError(f"{what} is one word, not {str(given)!r}")
    return words[0]


def _stay_connected(session: BotSession, server: Server) -> None:
    lost, failures, entries = time.monotonic(), 0, 0
    while True:
        try:
            connection, lines = server.connect()
        except OSError as error:
            why = f"cannot reach {server}: {error.strerror or error}"
        else:
            _use(connection, lines, session)
            why = f"{server} hung up without giving the bot a session"
        if session.is_over:
            return
        if session.entries > entries:
            log.info("Waiting for the server to come back")
            lost, failures, entries = time.monotonic(), 0, session.entries
        if not entries or time.monotonic() - lost > RECONNECTING_SECONDS:
            raise BotError(why)
        time.sleep(pause_after(failures))
        failures += 1


def _use(connection: socket.socket, lines: io.BufferedReader, session: BotSession) -> None:
    """Play until the session is over or the connection is lost."""
    with connection, lines:
        try:
            _converse(session, lines.readline, connection.sendall)
        except BaseException:
            _leave(connection, session)
            raise
        if session.is_over:
            _leave(connection, session)


def _leave(connection: socket.socket, session: BotSession) -> None:
    with suppress(OSError):
        connection.settimeout(_PARTING_SECONDS)
        connection.sendall(_encoded(session.last_words()))
        # Closing with lines unread would reset the connection, and could lose the last word.
        deadline = time.monotonic() + _PARTING_SECONDS
        while connection.recv(MAX_SERVER_LINE) and time.monotonic() < deadline:
            pass


def _converse(
    session: BotSession, read: Callable[[int], bytes], write: Callable[[bytes], object]
) -> None:
    """Returns when the session is over or the link is gone. The bot's own errors get out."""
    said: list[str] = []
    while not session.is_over:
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
        said = session.hear(printable(line.decode(errors="replace")))


def _encoded(said: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in said).encode()
