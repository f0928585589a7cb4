"""The entries of all tables in play, as one log that is appended to and cleaned from its head.

An entry is live until its table has a later checkpoint, or closes.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from marias.games import Seat
from marias.hall.storage import Appended, Checkpointed, Entry, StoredTable, TableClosed
from marias.store.connection import (
    Database,
)

CLEANING_PACE = 1.25
"""Characters cleaned for each one appended. The log settles at five times its live part or less."""
LEAST_CLEANED = 8192


class EntryLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._checkpoints: dict[str, int] = dict(database.execute("SELECT id, number FROM tables"))
        query = "SELECT coalesce(max(position + length(entries)), 0) FROM journal"
        (self._end,) = database.execute(query).fetchone()
        # After a restart a new table may get a closed one's id, so all that is dead goes first.
        self._to_clean = math.inf
        self._cleaned = 0.0

    @property
    def needs_cleaning(self) -> bool:
        return self._to_clean >= LEAST_CLEANED

    def append(self, entries: Sequence[Appended]) -> None:
        self._to_clean += CLEANING_PACE * self._insert(entries)

    def clean(self) -> None:
        """Drop the oldest rows, and append what is live in them. It takes a transaction."""
        run = self._database.execute
        oldest = "position < (SELECT min(position) FROM journal) + ?"
        # A whole number, or PostgreSQL would not use the index.
        amount = (math.ceil(min(self._to_clean, self._end)),)
        # One row, since each one fetched hands the interpreter lock to the reactor and back.
        query = f"SELECT coalesce(group_concat(entries, ','), '') FROM journal WHERE {oldest}"
        (rows,) = run(query, amount).fetchone()
        run(f"DELETE FROM journal WHERE {oldest}", amount)
        self._cleaned = len(rows)
        self._insert(_live(msgspec.json.decode(f"[{rows}]"), self._checkpoints))

    def note_committed(self, changes: Iterable[object]) -> None:
        """Only what is committed counts, so a failed commit can simply be tried again."""
        self._to_clean = 0 if self._to_clean == math.inf else self._to_clean - self._cleaned
        self._cleaned = 0
        for change in changes:
            if isinstance(change, Checkpointed):
                self._checkpoints[change.table] = change.number
            elif isinstance(change, TableClosed):
                self._checkpoints.pop(change.table, None)

    def _insert(self, entries: Sequence[object]) -> int:
        if not entries:
            return 0
        row = msgspec.json.encode(entries).decode()
        position, self._end = self._end, self._end + len(row)
        self._database.execute("INSERT INTO journal VALUES (?, ?)", (position, row))
        return len(row)


def tables_in_play(database: Database) -> list[StoredTable]:
    saved = [Checkpointed(*row) for row in database.execute("SELECT * FROM tables")]
    checkpoints = {table: number for table, number, _ in saved}
    rows = (msgspec.json.decode(row) for (row,) in database.execute("SELECT entries FROM journal"))
    found: dict[str, dict[int, Entry]] = {table: {} for table in checkpoints}
    for table, number, (kind, seat, text) in _live(rows, checkpoints):
        found[table][number] = Entry(kind, Seat(seat), text)
    return [StoredTable(one, [e for _, e in sorted(found[one.table].items())]) for one in saved]


def _live(rows: Iterable[list[Any]], checkpoints: dict[str, int]) -> list[Any]:
    return [each for row in rows for each in row if each[1] > checkpoints.get(each[0], math.inf)]
