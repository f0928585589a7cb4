"""What a server does to its database before it starts, while a failure can still be one line."""

from pathlib import Path

from marias.store.connection import StoreError
from marias.store.moved import leave_note
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.connection import connect
from marias.store.postgres.failures import failures_named
from marias.store.postgres.schema import format_of, upgrade
from marias.store.sqlite.database import DATABASE_NAME

SLOW_PATIENCE_SECONDS = 60.0
"""For a migration, and for reading all the tables in play."""


def prepare(address: DatabaseAddress, folder: Path) -> None:
    """Create or upgrade the database. Raises `StoreError`."""
    with failures_named(address), connect(address, SLOW_PATIENCE_SECONDS) as raw:
        if format_of(raw) == 0 and (stored := folder / DATABASE_NAME).exists():
            raise StoreError(f"the database is empty; first run marias copy, or move away {stored}")
        upgrade(raw)
    leave_note(folder)
