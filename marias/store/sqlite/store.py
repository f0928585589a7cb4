"""The hall's store on SQLite."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from marias.games import Refusal
from marias.hall.storage import STORE_DAMAGED, Stored
from marias.hall.thinking import OffReactor
from marias.store import reads, writes
from marias.store.connection import Database
from marias.store.sql_store import SqlStore
from marias.store.sqlite.database import open_for_reading, open_for_writing

T = TypeVar("T")


class SqliteStore(SqlStore):
    database_error = sqlite3.Error

    def __init__(
        self,
        folder: Path,
        clock: IReactorTime,
        writer: OffReactor,
        reader: OffReactor,
        gathering: float = 0,
    ) -> None:
        self._reader, writing = reader, open_for_writing(folder)
        super().__init__(clock, writer, writing, writes.Writer(writing).commit, gathering)
        self._reading = open_for_reading(folder)

    def load(self) -> Stored:
        return reads.load(self._reading)

    def close(self) -> None:
        self._reading.close()
        super().close()

    def _ask(self, query: Callable[[Database], T]) -> Deferred[T]:
        return self._reader(query, self._reading).addErrback(self._refuse_if_damaged)

    def _refuse_if_damaged(self, why: Failure) -> NoReturn:
        # SQLite raises the base class itself only for a damaged file.
        if why.type is not sqlite3.DatabaseError:
            why.raiseException()
        self._log.error("The database is damaged: {cause}", cause=why.value)
        raise Refusal(STORE_DAMAGED)
