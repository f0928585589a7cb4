"""What a server does to its database before it starts, while a failure can still be one line."""

from contextlib import closing
from pathlib import Path

from marias.store import reads
from marias.store.connection import StoreError
from marias.store.contents import cause_of
from marias.store.entry_log import EntryLog
from marias.store.moved import require_sqlite
from marias.store.sqlite.database import DATABASE_NAME, open_for_writing


def prepare(folder: Path) -> None:
    """Create or upgrade the database, and read all that a start reads. Raises `StoreError`."""
    require_sqlite(folder)
    with closing(open_for_writing(folder)) as database:
        try:
            reads.load(database)
            EntryLog(database)
        except Exception as error:  # Stored nonsense can make a parser raise anything.
            cause = f"the database is damaged ({cause_of(error)})"
            raise StoreError(f"{cause}: {folder / DATABASE_NAME}") from None
