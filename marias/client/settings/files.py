"""The client's folders, and files that several clients can share."""

import fcntl
import os
import tempfile
from pathlib import Path
from typing import IO


def config_folder() -> Path:
    return _xdg("XDG_CONFIG_HOME", ".config")


def state_folder() -> Path:
    return _xdg("XDG_STATE_HOME", ".local/state")


def data_folder() -> Path:
    return _xdg("XDG_DATA_HOME", ".local/share")


def _xdg(variable: str, fallback: str) -> Path:
    # The specification has an empty or relative value ignored.
    base = Path(os.environ.get(variable, ""))
    return (base if base.is_absolute() else Path.home() / fallback) / "marias"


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
