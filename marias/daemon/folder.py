"""Taking the data folder, perhaps for a user that the process has yet to become."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from marias.store.database import lock_folder, open_for_writing

Owner = tuple[int, int]
"""A user and a group."""


def claim_folder(folder: Path, owner: Owner | None) -> int:
    """Returns the descriptor that holds the lock. Raises `StoreError`."""
    if owner is not None:
        # The user may not be able to make it. If this fails too, locking names the cause.
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True)
            os.chown(folder, *owner)
    with _acting_as(owner):
        lock = lock_folder(folder)
        try:
            open_for_writing(folder).close()
        except BaseException:
            os.close(lock)
            raise
    return lock


@contextlib.contextmanager
def _acting_as(owner: Owner | None) -> Iterator[None]:
    if owner is None:
        yield
        return
    user, group = os.geteuid(), os.getegid()
    os.setegid(owner[1])
    os.seteuid(owner[0])
    try:
        yield
    finally:
        os.seteuid(user)
        os.setegid(group)
