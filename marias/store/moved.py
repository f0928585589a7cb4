"""The note in a data folder which says that its server's data is in PostgreSQL.

Without it, whoever forgot `--database` would be given an SQLite file that no longer changes.
"""

from pathlib import Path

from marias.store.connection import StoreError
from marias.store.sqlite.database import failures_named

NOTE_NAME = "uses-postgresql"

_NOTE = """\
This folder's server keeps its data in PostgreSQL, so any marias.sqlite3 here is out of date.
While this file exists, the server and the commands refuse the folder without --database.
"""


def leave_note(folder: Path) -> None:
    if not uses_postgresql(folder):
        with failures_named(folder / NOTE_NAME):
            (folder / NOTE_NAME).write_text(_NOTE, encoding="utf-8")


def uses_postgresql(folder: Path) -> bool:
    with failures_named(folder):
        return (folder / NOTE_NAME).exists()


def require_sqlite(folder: Path) -> None:
    if uses_postgresql(folder):
        raise StoreError(f"the data is in PostgreSQL, so give --database: {folder / NOTE_NAME}")
