"""A copy of a data folder as it is at one moment, taken beside a running server."""

import contextlib
import fcntl
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from marias.store.backup.archive import KEY_NAME, LARGEST_KEY
from marias.store.backup.files import as_owner_of, create_private, scratch_folder
from marias.store.backup.integrity import as_a_server_sees, require_sound
from marias.store.connection import StoreError
from marias.store.moved import NOTE_NAME, require_sqlite, uses_postgresql
from marias.store.sqlite.damage import connect_read_only, log_of
from marias.store.sqlite.database import (
    DATABASE_NAME,
    LOCK_NAME,
    Unusable,
    failures_named,
    open_for_reading,
    require_undamaged,
)


def copy_database(folder: Path, scratch: Path) -> Path:
    """Of any format. The server neither waits for this, nor makes it start over."""
    require_sqlite(folder)
    copy = scratch / DATABASE_NAME
    with _reading(folder, scratch) as source, failures_named(scratch.parent):
        create_private(copy).close()
        with closing(sqlite3.connect(copy)) as target:
            # Flushing a passing copy would only hold up the server's commits to the same disk.
            target.execute("PRAGMA synchronous = OFF")
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
    return copy


@contextlib.contextmanager
def readable(folder: Path) -> Iterator[sqlite3.Connection]:
    """In this version's format: the database itself if it can be read so, or else a copy."""
    require_sqlite(folder)
    with contextlib.ExitStack() as stack:
        stack.enter_context(failures_named(folder / DATABASE_NAME))
        try:
            with as_owner_of(folder):
                require_undamaged(folder / DATABASE_NAME)
                database = stack.enter_context(closing(open_for_reading(folder)))
        except StoreError:
            copy = copy_database(folder, stack.enter_context(scratch_folder()))
            database = stack.enter_context(as_a_server_sees(copy))
        yield database


@contextlib.contextmanager
def readable_while_stopped(folder: Path) -> Iterator[sqlite3.Connection]:
    """A sound copy in this version's format. No server runs meanwhile, and no file is added."""
    if uses_postgresql(folder):
        raise StoreError(f"the folder is out of date since its move: {folder / NOTE_NAME}")
    path = folder / DATABASE_NAME
    with failures_named(path), _servers_kept_out(folder), scratch_folder() as scratch:
        with as_owner_of(folder):
            _require_database(path)
        copy = _copy_files(path, scratch)
        with closing(sqlite3.connect(copy)) as database:
            # This folds the log in.
            database.execute("PRAGMA journal_mode = DELETE")
        require_sound(copy)
        with as_a_server_sees(copy) as database:
            yield database


@contextlib.contextmanager
def _servers_kept_out(folder: Path) -> Iterator[None]:
    """Unlike `lock_folder`, it makes nothing. A folder without a lock file has no server."""
    with contextlib.ExitStack() as stack:
        try:
            with as_owner_of(folder), contextlib.suppress(FileNotFoundError):
                lock = stack.enter_context((folder / LOCK_NAME).open("rb"))
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StoreError(f"a server is using the data folder {folder}; stop it first") from None
        yield


@contextlib.contextmanager
def _reading(folder: Path, scratch: Path) -> Iterator[sqlite3.Connection]:
    path = folder / DATABASE_NAME
    with contextlib.ExitStack() as stack:
        with failures_named(path):
            try:
                with as_owner_of(folder):
                    _require_database(path)
                    source = _begin_reading(path)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                    raise
                # SQLite reads through an index file, which it cannot make in a read-only folder.
                room = stack.enter_context(scratch_folder(scratch))
                source = _begin_reading(_copy_files(path, room))
        yield stack.enter_context(closing(source))


def _require_database(path: Path) -> None:
    require_undamaged(path)
    if not path.is_file():
        raise StoreError(f"no server has stored anything in {path.parent}")


def _begin_reading(path: Path) -> sqlite3.Connection:
    source = connect_read_only(path)
    try:
        # The first read opens the log and its index, and fixes the moment.
        source.execute("BEGIN")
        source.execute("PRAGMA user_version").fetchall()
    except sqlite3.Error:
        source.close()
        raise
    return source


def _copy_files(path: Path, room: Path) -> Path:
    """The database and its log. No server has them open, or there would be an index file."""
    before = _last_changes(path)
    for original in before:
        with as_owner_of(path.parent):
            source = original.open("rb")
        with source, failures_named(room), create_private(room / original.name) as target:
            shutil.copyfileobj(source, target)
    if _last_changes(path) != before:
        raise Unusable("a server started while the database was copied; try again")
    return room / path.name


def _last_changes(path: Path) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in (path, log_of(path)) if file.exists()}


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
