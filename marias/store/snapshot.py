"""A copy of a data folder as it is at one moment, taken beside a running server."""

import sqlite3
from contextlib import closing
from pathlib import Path

from marias.store.archive import KEY_NAME, LARGEST_KEY
from marias.store.database import DATABASE_NAME, StoreError
from marias.store.files import as_owner_of, connect_read_only, create_private, failures_named


def copy_database(folder: Path, scratch: Path) -> Path:
    """Of any format. The server neither waits for this, nor makes it start over."""
    copy = scratch / DATABASE_NAME
    with closing(_begin_reading(folder)) as source, failures_named(scratch.parent):
        create_private(copy).close()
        with closing(sqlite3.connect(copy)) as target:
            # Flushing a passing copy would only hold up the server's commits to the same disk.
            target.execute("PRAGMA synchronous = OFF")
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
    return copy


def _begin_reading(folder: Path) -> sqlite3.Connection:
    path = folder / DATABASE_NAME
    with failures_named(path), as_owner_of(folder):
        if not path.is_file():
            raise StoreError(f"no server has stored anything in {folder}")
        # SQLite would take it for a new database, and delete the log beside it.
        if not path.stat().st_size:
            raise StoreError(f"the file is empty: {path}")
        source = connect_read_only(path)
        try:
            # The first read opens the log and its index, and fixes the moment.
            source.execute("BEGIN")
            source.execute("PRAGMA user_version").fetchall()
        except sqlite3.Error:
            source.close()
            raise
    return source


def host_keys(folder: Path) -> dict[str, bytes]:
    keys = {}
    with failures_named(folder), as_owner_of(folder):
        for path in sorted(folder.iterdir()):
            if KEY_NAME.fullmatch(path.name):
                with failures_named(path):
                    if not path.is_file() or path.stat().st_size > LARGEST_KEY:
                        raise StoreError(f"not a host key: {path}")
                    keys[path.name] = path.read_bytes()
    return keys
