"""Taking the data folder, perhaps for a user that the process has yet to become."""

import contextlib
import os
from pathlib import Path

from marias.store.backup.files import acting_as
from marias.store.postgres.address import DatabaseAddress
from marias.store.sqlite.database import lock_folder
from marias.store.sqlite.startup import prepare

Owner = tuple[int, int]
"""A user and a group."""


def claim_folder(folder: Path, owner: Owner | None, database: DatabaseAddress | None) -> int:
    """Returns the descriptor that holds the lock. Raises `StoreError`."""
    if owner is not None:
        # The user may not be able to make it. If this fails too, locking names the cause.
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True)
            os.chown(folder, *owner)
    with acting_as(owner):
        lock = lock_folder(folder)
        try:
            if database is None:
                prepare(folder)
            else:
                from marias.store.postgres import startup

                startup.prepare(database, folder)
        except BaseException:
            os.close(lock)
            raise
    return lock
