"""What an administrator finds in the manhole. The commands and their parameters are public."""

import contextlib
import signal
from collections.abc import Callable

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.hall import Hall
from marias.hall.limits.addresses import read_network
from marias.hall.moderation.moderation import LONGEST_REASON
from marias.hall.moderation.notices import one_line
from marias.hall.table import Table
from marias.protocol.content import printable
from marias.server.admin import records
from marias.server.admin.command import AdminCommand, Help
from marias.server.admin.evaluator import settled
from marias.server.admin.records import Record
from marias.server.admin.tournaments import TournamentCommands

EMPTY_NOTICE = Rule("emptyNotice", "a notice needs some text")
AN_ADDRESS = Rule("anAddress", "that is an address, so use ban_address")

CLOSED = "The operator has closed this table."


def _terminate() -> None:
    """Whoever runs this server, twistd or the client, knows what else to wind up on SIGTERM."""
    signal.raise_signal(signal.SIGTERM)


def admin_namespace(hall: Hall, stop: Callable[[], None] = _terminate) -> dict[str, object]:
    """`stop` shuts the server down."""
    commands = {
        name: AdminCommand(getattr(group, name))
        for group in (_People(hall), _Tables(hall), TournamentCommands(hall), _Server(hall, stop))
        for name in vars(type(group))
        if not name.startswith("_")
    }
    return {**commands, "help": Help(commands, rare=vars(TournamentCommands)), "hall": hall}


# Each public method is a command, and its docstring is its line in `help()`.


class _People:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._moderation = hall, hall.moderation

    def players(self) -> list[Record]:
        """List who is here or may resume."""
        sessions = sorted(self._hall.sessions, key=lambda session: session.key)
        return [records.of_player(self._hall, session) for session in sessions]

    def kick(self, name: str) -> None:
        """Disconnect and unseat a player."""
        self._hall.kick(name.strip())

    def ban(self, name: str, reason: str = "", hours: float | None = None) -> Record:
        """Keep a name out."""
        # A name may look like an address, but nearly always the address is meant.
        if not (self._hall.sessions.find(name) or self._hall.accounts.is_registered(name)):
            with contextlib.suppress(ValueError):
                read_network(name)
                raise Refusal(AN_ADDRESS, name)
        return records.of_ban(self._moderation.ban_name(name, reason, _seconds(hours)))

    def ban_address(self, address: str, reason: str = "", hours: float | None = None) -> Record:
        """Keep an address or a network out."""
        return records.of_ban(self._moderation.ban_address(address, reason, _seconds(hours)))

    def unban(self, who: str) -> None:
        """Lift the ban on a name or address."""
        self._moderation.unban(who)

    def bans(self) -> list[Record]:
        """List the bans."""
        return list(map(records.of_ban, self._moderation.bans()))

    def mute(self, name: str, reason: str = "", hours: float | None = None) -> Record:
        """Let a name play, but not chat."""
        return records.of_mute(self._moderation.mute(name, reason, _seconds(hours)))

    def unmute(self, name: str) -> None:
        """Let a name chat again."""
        self._moderation.unmute(name)

    def mutes(self) -> list[Record]:
        """List the muted names."""
        return list(map(records.of_mute, self._moderation.mutes()))

    def reset_password(self, name: str) -> Deferred[str]:
        """Set and return a random password."""
        return Deferred.fromCoroutine(self._hall.reset_password(name.strip()))


class _Tables:
    def __init__(self, hall: Hall) -> None:
        self._lobby = hall.lobby

    def tables(self) -> list[Record]:
        """List the tables, private ones too."""
        return list(map(records.of_table, self._lobby.tables.values()))

    def inspect_table(self, table: str | int) -> Record:
        """Show its seats, rules and deal."""
        return records.of_table_in_full(self._find(table))

    def pause_table(self, table: str | int, reason: str = "") -> None:
        """Stop its moves and clocks."""
        self._find(table).pause(one_line(reason, LONGEST_REASON))

    def resume_table(self, table: str | int) -> None:
        """Let it play on."""
        self._find(table).resume()

    def close_table(self, table: str | int, reason: str = "") -> Deferred[None]:
        """End it, and void a running deal."""
        return self._find(table).shut(f"{CLOSED} {one_line(reason, LONGEST_REASON)}".rstrip())

    def _find(self, table: str | int) -> Table:
        return self._lobby.table(str(table).strip())


class _Server:
    def __init__(self, hall: Hall, stop: Callable[[], None]) -> None:
        self._hall, self._moderation, self._stop = hall, hall.moderation, stop

    def stats(self) -> Record:
        """Show the server's health and size."""
        return records.of_server(self._hall)

    def broadcast(self, text: str) -> int:
        """Send everyone a notice."""
        if not printable(text).strip():
            raise Refusal(EMPTY_NOTICE)
        return self._hall.broadcast(text)

    def motd(self) -> str:
        """Show the message of the day."""
        return self._moderation.motd

    def set_motd(self, text: str) -> None:
        """Set it, or remove it with ''."""
        self._moderation.set_motd(text)

    def drain(self, minutes: float = 15) -> Deferred[int]:
        """Wait for deals to end; begin none."""
        # Cancelling the hall's own Deferred would call the drain off when a connection drops.
        return Deferred.fromCoroutine(settled(self._moderation.drain(minutes * 60)))

    def cancel_drain(self) -> None:
        """Let deals begin again."""
        self._moderation.cancel_drain()

    def shutdown(self) -> None:
        """Stop the server, as SIGTERM does."""
        self._stop()


def _seconds(hours: float | None) -> float | None:
    return None if hours is None else hours * 3600
