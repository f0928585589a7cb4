"""Damage that must be found before SQLite opens a database, since opening would make it worse.

SQLite takes an empty or missing file for a new database and deletes the log beside it. It ignores
a log whose header is spoilt, and writes over it. And it folds a log into a file that is cut short.
"""

import sqlite3
import struct
from contextlib import closing
from pathlib import Path

SQLITE_SIGNATURE = b"SQLite format 3\0"

# From SQLite's file format: the signature, the size of a page and the number of pages.
_HEADER = struct.Struct(">16sH10xI")
_LARGEST_PAGE = 65536
_LOG_SIGNATURES, _LOG_HEADER_BYTES = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83"), 32


def log_of(database: Path) -> Path:
    """The write-ahead log, which holds the newest commits."""
    return database.with_name(f"{database.name}-wal")


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Whatever its format, and whoever made it."""
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
    database.execute("PRAGMA trusted_schema = OFF")
    return database


def damage_to(path: Path) -> str | None:
    """Changes nothing. A database that was never made is not damaged.

    This process must not have the database open: closing a file gives up all its locks on it.
    """
    log = log_of(path)
    has_log = log.is_file() and log.stat().st_size > _LOG_HEADER_BYTES
    if not path.exists():
        if path.is_symlink():
            return "the database is a link to nothing"
        return "the database is missing, though its log is there" if has_log else None
    header = _start_of(path, _HEADER.size)
    if not header:
        return "the database is empty"
    if len(header) < _HEADER.size:
        return "the database is cut short"
    signature, page_size, pages = _HEADER.unpack(header)
    if signature != SQLITE_SIGNATURE:
        return "file is not a database"
    if has_log and _start_of(log, 4) not in _LOG_SIGNATURES:
        return f"the start of its log, {log.name}, is damaged"
    is_short = path.stat().st_size < pages * (_LARGEST_PAGE if page_size == 1 else page_size)
    # A crash while the log is folded in leaves the file short too, but the log has the rest.
    if is_short and not (has_log and _is_whole(path)):
        return "the database is cut short"
    return None


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _is_whole(path: Path) -> bool:
    try:
        with closing(connect_read_only(path)) as database:
            return database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False
