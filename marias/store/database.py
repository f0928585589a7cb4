"""Opening the data folder: one server at a time, and a database of this version's format."""

import fcntl
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

DATABASE_NAME = "marias.sqlite3"
LOCK_NAME = "lock"
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
CACHED_STATEMENTS = 512
"""A statement for several rows is a different one for each number of them."""
CACHE_KIB = 8192
"""Holds the checkpoints and statistics of a thousand busy tables."""


class StoreError(Exception):
    """The store cannot be opened. The message names the cause first."""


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
    try:
        # SQLite gives its journal files the mode of the database.
        path.touch(mode=0o600)
        database = sqlite3.connect(
            path, isolation_level=None, check_same_thread=False, cached_statements=CACHED_STATEMENTS
        )
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{getattr(error, 'strerror', error)}: {path}") from None
    try:
        version = _format_of(database, path, len(migrations))
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        database.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        if 0 < version < len(migrations):
            _back_up(database, path.with_name(f"{DATABASE_NAME}.format-{version}"))
        for number, migration in enumerate(migrations[version:], version + 1):
            script = migration.read_text(encoding="utf-8")
            database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
    except (OSError, sqlite3.Error, StoreError) as error:
        database.close()
        raise error if isinstance(error, StoreError) else StoreError(f"{error}: {path}") from None
    return database


def open_for_reading(folder: Path) -> sqlite3.Connection:
    """Safe beside a running server."""
    path = folder.absolute() / DATABASE_NAME
    try:
        if not path.is_file():
            raise StoreError(f"no server has stored anything in {folder}")
        database = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        if _format_of(database, path, len(MIGRATIONS)) < len(MIGRATIONS):
            raise StoreError(f"an older format, which starting the server upgrades: {path}")
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{getattr(error, 'strerror', error)}: {path}") from None
    return database


def _format_of(database: sqlite3.Connection, path: Path, newest: int) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise StoreError(f"a newer marias wrote format {version}; this one reads {newest}: {path}")
    return version


def _back_up(database: sqlite3.Connection, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as backup:
        database.backup(backup)
