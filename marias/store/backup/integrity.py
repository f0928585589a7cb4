"""Whether a copy of a database is sound: as a file, and in all that a server would read from it."""

import contextlib
import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from marias.hall.storage import day_group
from marias.hall.table import check_restorable
from marias.hall.tournaments.state import TournamentState
from marias.plugin import Catalog
from marias.store import daily, matches, reads, seals, tournaments
from marias.store.backup.files import scratch_folder
from marias.store.connection import StoreError
from marias.store.sqlite.damage import connect_read_only
from marias.store.sqlite.database import MIGRATIONS, Unusable, open_for_reading, open_for_writing

MOST_DAMAGES = 100


def require_sound(copy: Path) -> None:
    """Raises `Unusable` with the first fault of the file itself."""
    if damages := damages_of(copy):
        raise Unusable(damages[0])


def damages_of(copy: Path) -> list[str]:
    """The faults of the file itself. Raises `Unusable` if it is not one that this version reads."""
    with closing(connect_read_only(copy)) as database:
        version = _format_of(database)
        if not (damages := _foreign_schema(database, version, copy.parent)):
            try:
                rows = database.execute(f"PRAGMA integrity_check({MOST_DAMAGES})").fetchall()
            except sqlite3.DatabaseError as error:
                rows = [(str(error),)]
            lines = (line for (row,) in rows for line in row.splitlines())
            damages = [line for line in lines if line != "ok" and not line.startswith("***")]
    return [f"the database is damaged ({damage})" for damage in damages]


def _format_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version < 1:
        raise Unusable("not a database of marias")
    if version > len(MIGRATIONS):
        raise Unusable(f"a newer marias wrote format {version}; this one reads {len(MIGRATIONS)}")
    return version


def _foreign_schema(database: sqlite3.Connection, version: int, room: Path) -> list[str]:
    """An operator may add an index or a view. A trigger would change what the server stores."""
    with (
        scratch_folder(room) as folder,
        closing(open_for_writing(folder, MIGRATIONS[:version])) as model,
    ):
        query = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
        wanted, found = set(model.execute(query)), set(database.execute(query))
    if not wanted & found:
        raise Unusable("not a database of marias")
    return [
        *(f"the {kind} {name} is missing" for kind, name in sorted(wanted - found)),
        *(f"a foreign trigger, {name!r:.40}" for kind, name in found - wanted if kind == "trigger"),
    ]


@contextlib.contextmanager
def as_a_server_sees(copy: Path) -> Iterator[sqlite3.Connection]:
    """A sound copy in this version's format. An older one is copied again, and that is upgraded."""
    with closing(connect_read_only(copy)) as database:
        is_older = _format_of(database) < len(MIGRATIONS)
    with scratch_folder(copy.parent) as trial:
        if is_older:
            shutil.copy(copy, trial)
            try:
                open_for_writing(trial).close()
            except StoreError as error:
                cause = str(error).removesuffix(f": {trial / copy.name}")
                raise Unusable(f"the database cannot be upgraded ({cause})") from None
        with closing(open_for_reading(trial if is_older else copy.parent)) as database:
            yield database


def tables_checked(database: sqlite3.Connection, games: Catalog) -> Iterator[str | None]:
    """For each table in play, why it cannot be restored, or else `None`."""
    # Here and below: stored nonsense can make a parser or a game raise anything.
    try:
        tables = reads.load(database).tables
    except Exception as error:
        raise Unusable(f"the tables in play cannot be loaded ({cause_of(error)})") from None
    for table in tables:
        try:
            check_restorable(table, games)
            yield None
        except Exception as error:
            yield f"table {table.checkpoint.table!s:.40} cannot be restored: {cause_of(error)}"


def deals_checked(database: sqlite3.Connection) -> Iterator[str | None]:
    """For each finished deal, why it cannot be read, or else `None`."""
    query = "SELECT id, CAST(payments AS BLOB) FROM deals ORDER BY serial"
    for deal_id, payments in database.execute(query):
        yield _fault(f"deal {deal_id!s:.40}", partial(_read_deal, database, deal_id, payments))


def _read_deal(database: sqlite3.Connection, deal_id: str, listed_payments: bytes) -> None:
    stored = reads.deal(database, deal_id)
    if stored is None or stored.record.id != deal_id:
        raise Unusable("its record is that of another deal")
    if json.loads(listed_payments) != stored.record.payments:
        raise Unusable("histories list other payments than its record has")


def matches_checked(database: sqlite3.Connection) -> Iterator[str | None]:
    """For each finished match, why it cannot be read, or else `None`."""
    for (match_id,) in database.execute("SELECT id FROM matches ORDER BY serial"):
        yield _fault(f"match {match_id!s:.40}", partial(_read_match, database, match_id))


def _read_match(database: sqlite3.Connection, match_id: str) -> None:
    stored = matches.match(database, match_id)
    if stored is None or stored.summary != matches.summary_of(stored.record):
        raise Unusable("histories list another result than its record has")


def groups_checked(database: sqlite3.Connection) -> Iterator[str | None]:
    """For each opened group, why its deals cannot be compared, or else `None`."""
    for (group,) in database.execute("SELECT group_name FROM opened_groups"):
        yield _fault(f"the comparison of {group!s:.60}", partial(seals.deals_in, database, group))


def tournaments_checked(database: sqlite3.Connection) -> Iterator[str | None]:
    """For each tournament, running or finished, why it cannot be read, or else `None`."""
    query = "SELECT * FROM running_tournaments UNION SELECT tournament FROM finished_tournaments"
    for (id_,) in database.execute(query):
        yield _fault(f"tournament {id_!s:.40}", partial(_recount, database, id_))


def _recount(database: sqlite3.Connection, tournament_id: str) -> None:
    if (parts := tournaments.tournament(database, tournament_id)) is None:
        raise Unusable("all of it is missing")
    TournamentState.decode(tournament_id, parts).standings()


def days_checked(database: sqlite3.Connection) -> Iterator[str | None]:
    """For each day and game of the daily deals, why it cannot be read, or else `None`."""
    query = "SELECT day, game FROM days UNION SELECT day, game FROM daily_results"
    for day, game in database.execute(query):
        name = f"the daily deals of {day_group(day, game):.60}"
        yield _fault(name, partial(_read_day, database, day, game))


def _read_day(database: sqlite3.Connection, day: int, game: str) -> None:
    daily.stored_day(database, day, game)
    query = "SELECT player, total FROM daily_results WHERE day = ? AND game = ?"
    for player_id, total in database.execute(query, (day, game)):
        played = daily.result_of(database, day, game, player_id)
        if played is None or played.total != total:
            raise Unusable("the standings list another total than a player's deals have")


def _fault(name: str, read: Callable[[], object]) -> str | None:
    try:
        read()
    except Exception as error:
        return f"{name} cannot be read: {cause_of(error)}"
    return None


def cause_of(error: Exception) -> str:
    # The text of a failed lookup or assertion says nothing by itself.
    return f"{repr(error) if isinstance(error, LookupError | AssertionError) else error!s:.200}"
