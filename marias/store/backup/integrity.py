"""Whether a copy of an SQLite database is sound as a file, and of a format that can be read."""

import contextlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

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
