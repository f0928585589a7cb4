"""Taking a backup: it is written aside, read back and checked, and only then given its name."""

import os
import re
import time
from pathlib import Path

from marias.store.backup import archive, live_copy
from marias.store.backup.files import scratch_folder, sync, timestamp
from marias.store.backup.integrity import require_sound
from marias.store.connection import StoreError
from marias.store.sqlite.database import DATABASE_NAME, failures_named

_DATED_NAME = re.compile(r"marias-[0-9]{8}T[0-9]{6}Z\.tar\.gz")


def back_up(folder: Path, target: Path) -> None:
    """Raises `StoreError`, and then leaves nothing behind."""
    with failures_named(target):
        _require_free(target)
        with scratch_folder(target.parent) as scratch:
            draft = scratch / "draft"
            copy = live_copy.copy_database(folder, scratch)
            archive.pack(copy, live_copy.host_keys(folder), draft)
            copy.unlink()
            with draft.open("rb") as written:
                archive.unpack(written, scratch)
            # The checksum has vouched for the copying, so any damage is the original's.
            with failures_named(folder / DATABASE_NAME):
                require_sound(copy)
            copy.unlink()
            sync(draft)
            _publish(draft, target)
        sync(target.parent)


def dated_name(shelf: Path) -> Path:
    """A name for a new backup in the folder `shelf`. If this second's is taken, the next one's."""
    for _ in range(2):
        if not os.path.lexists(path := shelf / f"marias-{timestamp()}.tar.gz"):
            break
        time.sleep(1)
    return path


def keep_newest(newest: Path, count: int) -> None:
    """Delete older backups with dated names. `newest` stays, even if the clock has been wrong."""
    with failures_named(newest.parent):
        dated = (path for path in newest.parent.iterdir() if _DATED_NAME.fullmatch(path.name))
        others = sorted((path for path in dated if path != newest and path.is_file()), reverse=True)
        for path in others[count - 1 :]:
            path.unlink(missing_ok=True)


def _publish(draft: Path, target: Path) -> None:
    try:
        # Unlike a rename, this cannot replace a file that has appeared meanwhile.
        target.hardlink_to(draft)
    except OSError:
        # Or else the file system has no links.
        _require_free(target)
        draft.rename(target)


def _require_free(target: Path) -> None:
    if os.path.lexists(target):
        raise StoreError(f"a backup never overwrites a file: {target}")
