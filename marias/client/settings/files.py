"""The client's folders, and files that several clients can share."""

import fcntl
import os
import tempfile
from pathlib import Path
from typing import IO

from platformdirs.unix import Unix

# The XDG folders on every system, macOS too.
_FOLDERS = Unix("marias")


def config_folder() -> Path:
    return _FOLDERS.user_config_path


def state_folder() -> Path:
    return _FOLDERS.user_state_path


def data_folder() -> Path:
    return _FOLDERS.user_data_path


def write_atomically(path: Path, text: str) -> None:
    """Readers see the old text or the new. Only the owner can read the file."""
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def lock(path: Path, wait: bool = False) -> IO[bytes]:
    """A lock that lasts until it is closed or the process ends. `BlockingIOError` if it is held."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "rb")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except OSError:
        file.close()
        raise
    return file
