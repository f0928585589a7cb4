"""Putting a backup into a data folder. At every moment it holds a whole database, old or new."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from marias.plugin import Catalog
from marias.store.backup import archive
from marias.store.backup.files import as_owner_of, scratch_folder, sync, timestamp
from marias.store.backup.integrity import as_a_server_sees, require_sound
from marias.store.connection import StoreError
from marias.store.contents import tables_checked
from marias.store.sqlite.damage import damage_to
from marias.store.sqlite.database import DATABASE_NAME, LOCK_NAME, failures_named, lock_folder

# SQLite would apply any of these to whichever database it finds beside them.
_JOURNALS = [f"{DATABASE_NAME}-{kind}" for kind in ("wal", "shm", "journal")]


class Restored(NamedTuple):
    faults: list[str]
    """Tables that a server will leave closed. They are no reason to withhold all the rest."""
    aside: Path | None
    """Where the files are that were replaced."""


def restore(backup: Path, folder: Path, games: Catalog, *, replace: bool) -> Restored:
    """Raises `StoreError`."""
    with contextlib.ExitStack() as stack:
        # Root opens the backup, which the server's user may well be unable to.
        with failures_named(backup):
            packed = stack.enter_context(backup.open("rb"))
        stack.enter_context(failures_named(folder))
        stack.enter_context(as_owner_of(folder))
        stack.enter_context(_claimed(folder))
        if not replace:
            _require_absent(folder, [DATABASE_NAME, *_JOURNALS])
        scratch = stack.enter_context(scratch_folder(folder))
        with failures_named(backup):
            keys = archive.unpack(packed, scratch)
            require_sound(scratch / DATABASE_NAME)
            with as_a_server_sees(scratch / DATABASE_NAME) as database:
                faults = list(filter(None, tables_checked(database, games)))
        if not replace:
            _require_absent(folder, keys)
        return Restored(faults, _install(scratch, folder, keys))


@contextlib.contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Keeps servers out. Folders that are made for this go again if it fails."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    lock = lock_folder(folder)
    try:
        yield
    except BaseException:
        if missing:
            with contextlib.suppress(OSError):
                (folder / LOCK_NAME).unlink()
                for path in missing:
                    path.rmdir()
        raise
    finally:
        os.close(lock)


def _present(folder: Path, names: list[str]) -> list[Path]:
    return [folder / name for name in names if os.path.lexists(folder / name)]


def _require_absent(folder: Path, names: list[str]) -> None:
    if present := _present(folder, names):
        raise StoreError(f"{present[0]} exists; --replace moves it aside")


def _install(scratch: Path, folder: Path, keys: list[str]) -> Path | None:
    # The database goes last: its one rename is what changes the folder from old to new.
    names = [*keys, DATABASE_NAME]
    for name in names:
        sync(scratch / name)
    aside = _keep_aside(folder, _present(folder, [*names, *_JOURNALS]))
    _fold_log_in(folder / DATABASE_NAME)
    for journal in _present(folder, _JOURNALS):
        journal.unlink()
    sync(folder)
    for name in names:
        (scratch / name).replace(folder / name)
    sync(folder)
    return aside


def _keep_aside(folder: Path, paths: list[Path]) -> Path | None:
    if not paths:
        return None
    aside = Path(tempfile.mkdtemp(prefix=f"replaced-{timestamp()}-", dir=folder))
    for path in paths:
        try:
            os.link(path, aside / path.name, follow_symlinks=False)
        except OSError:
            shutil.copy(path, aside)
            sync(aside / path.name)
    sync(aside)
    sync(folder)
    return aside


def _fold_log_in(database: Path) -> None:
    """So that the old database is whole without its log. A damaged one is past caring for."""
    if database.is_file() and not damage_to(database):
        with contextlib.suppress(sqlite3.Error), closing(sqlite3.connect(database)) as old:
            old.execute("PRAGMA wal_checkpoint")
