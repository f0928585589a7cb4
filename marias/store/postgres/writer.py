"""Commits over a connection that may break just when their outcome is on its way back."""

from typing import NamedTuple

from marias.store.postgres.connection import PostgresDatabase
from marias.store.writes import Batch, Writer


class _Attempt(NamedTuple):
    number: int
    batch: Batch


class NumberingWriter(Writer):
    """Each transaction raises the number in `commits`, so the next can see whether it arrived.

    A commit of entries alone needs no number, since an entry that is in the log twice counts once.
    """

    def __init__(self, database: PostgresDatabase) -> None:
        super().__init__(database)
        self._in_doubt: _Attempt | None = None
        self._arrived = Batch()

    def commit(self, batch: Batch) -> None:
        """After a failure, the next batch must begin with the one that failed."""
        super().commit(batch)
        self._in_doubt, self._arrived = None, Batch()

    def _unwritten(self, batch: Batch) -> Batch:
        # The lock waits for a transaction whose connection has broken, however that one ends.
        query = "UPDATE commits SET number = number + 1 RETURNING number"
        (number,) = self._database.execute(query).fetchone()
        if self._in_doubt is not None and self._in_doubt.number < number:
            self._arrived = self._in_doubt.batch
            self._log.note_committed(self._arrived.others)
        self._in_doubt = _Attempt(number, batch)
        entries, others = len(self._arrived.entries), len(self._arrived.others)
        return Batch(batch.entries[entries:], batch.others[others:])
