"""What an administrator finds in the manhole."""

import inspect
import resource
import sys
import time
from collections.abc import Callable
from typing import TypeAlias

from twisted.internet.defer import Deferred

from marias import __version__
from marias.admin.display import aligned
from marias.games import Refusal, Rule
from marias.hall.hall import Hall
from marias.hall.session import Session
from marias.hall.table import Table
from marias.wire.text import printable

Record: TypeAlias = dict[str, object]

EMPTY_NOTICE = Rule("emptyNotice", "a notice needs some text")

_BYTES_IN_A_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def admin_namespace(hall: Hall, stop: Callable[[], None]) -> dict[str, object]:
    """`stop` shuts the server down. Each command's docstring is its line in `help()`."""

    def players() -> list[Record]:
        """List who is here, or has dropped out and may come back."""
        return [_player(hall, session) for session in sorted(hall.sessions, key=lambda s: s.key)]

    def tables() -> list[Record]:
        """List the tables, the private ones too."""
        return [_table(table) for table in hall.lobby.tables.values()]

    def stats() -> Record:
        """Show the server's health and size."""
        return _stats(hall)

    def kick(name: str) -> None:
        """Disconnect a player, who also loses the seat."""
        hall.kick(name.strip())

    def broadcast(text: str) -> int:
        """Send everyone a notice, and return how many got it."""
        if not printable(text).strip():
            raise Refusal(EMPTY_NOTICE)
        return hall.broadcast(text)

    def reset_password(name: str) -> Deferred[str]:
        """Give an account a new random password, and return it."""
        return Deferred.fromCoroutine(hall.reset_password(name.strip()))

    def shutdown() -> None:
        """Stop the server, as SIGTERM does."""
        stop()

    commands = (players, tables, stats, kick, broadcast, reset_password, shutdown)
    by_name: dict[str, Callable[..., object]] = {command.__name__: command for command in commands}
    return {**by_name, "help": _Help(by_name), "hall": hall}


class _Help:
    """Python's own would wait for the server's keyboard, or import every installed module."""

    def __init__(self, commands: dict[str, Callable[..., object]]) -> None:
        self._commands = commands

    def __call__(self, subject: object = None) -> str:
        import pydoc

        if subject is None:
            return repr(self)
        if isinstance(subject, str):
            subject = self._commands.get(subject, subject)
        return pydoc.plain(pydoc.render_doc(subject)).rstrip()

    def __repr__(self) -> str:
        rows = [
            (f"{name}({', '.join(inspect.signature(command).parameters)})", command.__doc__ or "")
            for name, command in self._commands.items()
        ]
        return aligned([*rows, ("help(thing)", "Describe any Python object.")])


def _player(hall: Hall, session: Session) -> Record:
    return {
        "name": session.name,
        "state": _state(session),
        "table": session.table.id if session.table else None,
        "address": session.connection.address if session.connection else None,
        "registered": hall.accounts.is_registered(session.name),
        "classic": session.classic,
    }


def _state(session: Session) -> str:
    if session.connection is None:
        return "away"
    if session.table is None:
        return "lobby"
    return "watching" if session.watching else "seated"


def _table(table: Table) -> Record:
    scene = table.stage.scene
    occupants = scene.seating.values()
    return {
        "id": table.id,
        "game": table.plugin.game.name,
        "state": "playing" if scene.started else "waiting",
        "private": table.terms.private,
        "seats": table.match.rules.seats,
        "players": [occupant.name for occupant in occupants if occupant.is_person],
        "bots": [occupant.name for occupant in occupants if not occupant.is_person],
    }


def _stats(hall: Hall) -> Record:
    connected = sum(session.connection is not None for session in hall.sessions)
    peak_memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_IN_A_MAXRSS_UNIT
    return {
        "version": __version__,
        "uptime_seconds": int(hall.clock.seconds() - hall.opened_at),
        "connected": connected,
        "away": len(hall.sessions) - connected,
        "tables": len(hall.lobby.tables),
        "accounts": len(hall.accounts),
        "store": hall.store.trouble or "ok",
        "cpu_seconds": round(time.process_time(), 1),
        "peak_memory_mib": peak_memory // 2**20,
    }
