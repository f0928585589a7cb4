"""Care with files, for the commands that work on a data folder from outside the server."""

import contextlib
import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from marias.store.sqlite.database import DATABASE_NAME


def create_private(path: Path) -> BinaryIO:
    """A new file that only its owner can read."""
    return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb")


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        # On macOS that has reached only the drive's cache. Not every file system can do more.
        if hasattr(fcntl, "F_FULLFSYNC"):
            with contextlib.suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def timestamp() -> str:
    """For names, which then sort by age."""
    return time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())


@contextlib.contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".marias-unfinished-", dir=parent) as folder:
        yield Path(folder)


@contextlib.contextmanager
def as_owner_of(folder: Path) -> Iterator[None]:
    """Have root act as the server's user, who must own all files and could have laid any link."""
    places = (folder, folder / DATABASE_NAME) if os.geteuid() == 0 else ()
    owners = [status for path in places if path.exists() and (status := path.stat()).st_uid]
    with acting_as((owners[0].st_uid, owners[0].st_gid) if owners else None):
        yield


@contextlib.contextmanager
def acting_as(owner: tuple[int, int] | None) -> Iterator[None]:
    """`owner` is a user and a group. Only root can give one."""
    with contextlib.ExitStack() as back:
        if owner is not None:
            back.callback(os.setgroups, os.getgroups())
            os.setgroups([])
            back.callback(os.setegid, os.getegid())
            os.setegid(owner[1])
            back.callback(os.seteuid, os.geteuid())
            os.seteuid(owner[0])
        yield
