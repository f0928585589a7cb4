"""The hall's store on PostgreSQL, with one connection to write and one to read."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from marias.games import Refusal
from marias.hall.storage import CANNOT_READ, Stored
from marias.hall.thinking import OffReactor
from marias.store import reads
from marias.store.connection import Database
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.connection import PATIENCE_SECONDS, PostgresDatabase
from marias.store.postgres.failures import DatabaseFailed, failures_named
from marias.store.postgres.schema import require_current
from marias.store.postgres.startup import SLOW_PATIENCE_SECONDS
from marias.store.postgres.writer import NumberingWriter
from marias.store.sql_store import SqlStore

REFUSING_SECONDS = 1
"""After a query has waited in vain, those behind it are refused and do not each wait as long."""
SECONDS_BETWEEN_WARNINGS = 10

A = TypeVar("A")
T = TypeVar("T")


class PostgresStore(SqlStore):
    database_error = DatabaseFailed

    def __init__(
        self,
        address: DatabaseAddress,
        clock: IReactorTime,
        writer: OffReactor,
        reader: OffReactor,
        gathering: float = 0,
        guard: str = "",
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        """Every write begins with the statement `guard`, which may fail it. Raises `StoreError`."""
        self._address, self._reader = address, reader
        self._reading = PostgresDatabase(address, patience)
        self._warned_at = -math.inf
        self._refusal: tuple[float, DatabaseFailed] | None = None
        writing = PostgresDatabase(address, patience, guard)
        with contextlib.ExitStack() as on_failure, failures_named(address):
            on_failure.callback(writing.close)
            require_current(writing.raw)
            commit = partial(_once_more_if_dropped, NumberingWriter(writing).commit)
            on_failure.pop_all()
        super().__init__(clock, writer, writing, commit, gathering)

    def load(self) -> Stored:
        database = PostgresDatabase(self._address, SLOW_PATIENCE_SECONDS)
        with contextlib.closing(database), failures_named(self._address):
            return reads.load(database)

    def close(self) -> None:
        self._reading.close()
        super().close()

    def _ask(self, query: Callable[[Database], T]) -> Deferred[T]:
        return self._reader(self._answer, query).addErrback(self._refuse)

    def _answer(self, query: Callable[[Database], T]) -> T:
        if self._refusal is not None and time.monotonic() < self._refusal[0]:
            raise self._refusal[1].with_traceback(None)
        try:
            return _once_more_if_dropped(query, self._reading)
        except DatabaseFailed as error:
            if error.timed_out:
                self._refusal = time.monotonic() + REFUSING_SECONDS, error
            raise

    def _refuse(self, why: Failure) -> NoReturn:
        if not isinstance(why.value, DatabaseFailed):
            why.raiseException()
        if (now := self._clock.seconds()) >= self._warned_at + SECONDS_BETWEEN_WARNINGS:
            self._warned_at = now
            self._log.warn("The store cannot read: {cause}", cause=why.value)
        raise Refusal(CANNOT_READ)

    def _cause_for_players(self, error: BaseException) -> str:
        assert isinstance(error, DatabaseFailed)
        return error.for_players


def _once_more_if_dropped(work: Callable[[A], T], argument: A) -> T:
    """A connection that broke while it was idle shows only now, and is no reason to pause."""
    try:
        return work(argument)
    except DatabaseFailed as error:
        if not error.dropped:
            raise
    return work(argument)
