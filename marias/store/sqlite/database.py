"""Opening the data folder: one server at a time, and a database of this version's format."""

import contextlib
import fcntl
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from marias.store.connection import StoreError
from marias.store.sqlite.damage import connect_read_only, damage_to, log_of
from marias.store.sqlite.rerating import rate_stored_deals

DATABASE_NAME = "marias.sqlite3"
LOCK_NAME = "lock"
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
CACHED_STATEMENTS = 512
"""A statement for several rows is a different one for each number of them."""
CACHE_KIB = 8192
"""Holds the checkpoints and statistics of a thousand busy tables."""
KEPT_LOG_BYTES = 16 * 1024 * 1024
"""A log that a long backup has let grow shrinks to this again."""
LEAST_SQLITE = (3, 24)
"""The first with ON CONFLICT DO UPDATE."""

# What SQL cannot do, in the same transaction as its migration.
_STEPS_AFTER = {"0006_players.sql": rate_stored_deals}


class Unusable(Exception):
    """Why a backup or a database is of no use. Whoever catches it knows which file that is."""


def lock_folder(folder: Path) -> int:
    """Create the folder if need be. The lock lasts until the returned descriptor is closed."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder / LOCK_NAME, os.O_RDWR | os.O_CREAT, 0o600)
    except FileExistsError:
        raise StoreError(f"not a folder: {folder}") from None
    except OSError as error:
        raise StoreError(f"{error.strerror}: data folder {folder}") from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise StoreError(f"another server is using the data folder {folder}") from None
    return descriptor


def open_for_writing(folder: Path, migrations: Sequence[Path] = MIGRATIONS) -> sqlite3.Connection:
    """The caller holds the folder's lock, and may hand the connection to one other thread."""
    path = folder / DATABASE_NAME
    with contextlib.ExitStack() as on_failure, failures_named(path):
        require_undamaged(path)
        if not path.exists():
            _create(path, migrations)
        if log_of(path).exists():
            # A writer that closes would fold the log in, or delete it.
            with closing(connect_read_only(path)) as reader:
                _format_of(reader, path, len(migrations))
        database = sqlite3.connect(
            path, isolation_level=None, check_same_thread=False, cached_statements=CACHED_STATEMENTS
        )
        on_failure.callback(database.close)
        version = _format_of(database, path, len(migrations))
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache.
        database.execute("PRAGMA fullfsync = ON")
        database.execute(f"PRAGMA journal_size_limit = {KEPT_LOG_BYTES}")
        database.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        if version < len(migrations):
            _copy(database, path.with_name(f"{DATABASE_NAME}.format-{version}"))
            _upgrade(database, version, migrations)
        on_failure.pop_all()
    return database


def open_for_reading(folder: Path) -> sqlite3.Connection:
    """Of a database that is known to be undamaged. Safe beside a running server."""
    path = folder.absolute() / DATABASE_NAME
    with contextlib.ExitStack() as on_failure, failures_named(path):
        if not path.is_file():
            raise StoreError(f"no server has stored anything in {folder}")
        database = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        on_failure.callback(database.close)
        if _format_of(database, path, len(MIGRATIONS)) < len(MIGRATIONS):
            raise StoreError(f"an older format, which starting the server upgrades: {path}")
        on_failure.pop_all()
    return database


def require_undamaged(path: Path) -> None:
    """Comes before any connection of this process to the database."""
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        least = ".".join(map(str, LEAST_SQLITE))
        raise StoreError(f"marias needs SQLite {least}, and Python has {sqlite3.sqlite_version}")
    if damage := damage_to(path):
        raise StoreError(f"{damage}: {path}")


@contextlib.contextmanager
def failures_named(subject: Path) -> Iterator[None]:
    """Turn every expected failure into a `StoreError` about `subject`."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{error.strerror or error}: {subject}") from None
    except (sqlite3.Error, Unusable) as error:
        raise StoreError(f"{error}: {subject}") from None


def _format_of(database: sqlite3.Connection, path: Path, newest: int) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version < 1:
        raise StoreError(f"not a database of marias, or one that has lost its log: {path}")
    if version > newest:
        raise StoreError(f"a newer marias wrote format {version}; this one reads {newest}: {path}")
    return version


def _create(path: Path, migrations: Sequence[Path]) -> None:
    """It gets its name only when it is whole, so an empty database is always a damaged one."""
    draft = path.with_name(f"{DATABASE_NAME}.new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        _upgrade(database, 0, migrations)
        _copy(database, draft)
    draft.rename(path)


def _upgrade(database: sqlite3.Connection, version: int, migrations: Sequence[Path]) -> None:
    for number, migration in enumerate(migrations[version:], version + 1):
        script = migration.read_text(encoding="utf-8")
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number};")
        if step := _STEPS_AFTER.get(migration.name):
            step(database)
        database.execute("COMMIT")


def _copy(database: sqlite3.Connection, path: Path) -> None:
    # SQLite gives its journal files the mode of the database.
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA fullfsync = ON")
        database.backup(copy)
