"""Connections to PostgreSQL: a plain one, and ones that take the SQL that SQLite takes."""

import functools
import math
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus

from marias.store.connection import BEGIN, Row
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.failures import DatabaseFailed, NoAnswer, cause_of, failures_named
from marias.store.postgres.values import ADAPTERS

__all__ = ["DatabaseFailed", "PostgresDatabase", "cause_of", "connect", "failures_named"]

PATIENCE_SECONDS = 5.0
"""A database that takes longer over one answer counts as lost."""
MOST_QUEUED_STATEMENTS = 100

_DEFAULTS = {"connect_timeout": "5", "fallback_application_name": "marias", "keepalives_idle": "30"}
# A commit must be on the disk before anyone hears of it. Any setting but `off` sees to that.
_SETTINGS = """SET jit = off; SET default_transaction_isolation = 'read committed';
    SET statement_timeout = {0}; SET idle_in_transaction_session_timeout = {0};
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'"""
_NAMED_VALUE = re.compile(r"(?<![:\w]):([a-z_]+)")

T = TypeVar("T")


class TimedConnection(psycopg.Connection[Any]):
    """Gives up on a database that hangs, which TCP does not notice while its machine is up."""

    patience: float | None = None

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        if timeout is not None or self.patience is None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, self.patience)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.close()
                raise NoAnswer(f"no answer within {self.patience:g} seconds") from None
            raise


def connect(address: DatabaseAddress, patience: float | None = PATIENCE_SECONDS) -> TimedConnection:
    """In autocommit mode. It waits `patience` seconds for each answer. Raises `psycopg.Error`."""
    parameters: dict[str, Any] = {**_DEFAULTS, **address.parameters, "client_encoding": "UTF8"}
    raw = TimedConnection.connect(autocommit=True, context=ADAPTERS, **parameters)
    raw.patience = patience
    try:
        # The server gives up too, or abandoned statements would pile up and keep their locks.
        raw.execute(_SETTINGS.format(math.ceil(1000 * (patience or 0))))
    except psycopg.Error:
        raw.close()
        raise
    return raw


class QueuedResult:
    """The part of a cursor that the shared SQL uses. Reading it sends what is queued."""

    def __init__(self, database: "PostgresDatabase") -> None:
        self._database = database
        self.outcome: tuple[int, Iterator[Row]] | None = None

    @property
    def rowcount(self) -> int:
        return self._awaited()[0]

    def fetchone(self) -> Row | None:
        return next(iter(self), None)

    def fetchall(self) -> list[Row]:
        return list(self)

    def __iter__(self) -> Iterator[Row]:
        return self._awaited()[1]

    def _awaited(self) -> tuple[int, Iterator[Row]]:
        if self.outcome is None:
            self._database.send_queued()
        assert self.outcome is not None
        return self.outcome


class PostgresDatabase:
    """A `Database` for one thread at a time, which raises `DatabaseFailed`.

    It connects when it is first used, and again after it has lost its connection. Within a
    transaction, statements queue until a result is read, and then share one round trip.
    """

    def __init__(
        self, address: DatabaseAddress, patience: float | None = PATIENCE_SECONDS, guard: str = ""
    ) -> None:
        """`guard` is a statement that opens every transaction, even one of a single statement."""
        self._address, self._patience, self._guard = address, patience, guard
        self._cursor: psycopg.ClientCursor[Row] | None = None
        self._queued: list[tuple[str, Any, QueuedResult]] = []
        self.in_transaction = False

    @property
    def raw(self) -> psycopg.Connection[Any]:
        return self._connected().connection

    def execute(self, sql: str, values: Any = (), /) -> Any:
        if sql == "ROLLBACK":
            return self._roll_back()
        is_first = not self.in_transaction
        if sql == BEGIN:
            self.in_transaction = True
            result = self._queue("BEGIN")
        if is_first and self._guard:
            self._queue(self._guard)
        if sql != BEGIN:
            result = self._queue(sql, values)
        if sql == "COMMIT" or not self.in_transaction or len(self._queued) > MOST_QUEUED_STATEMENTS:
            self.send_queued()
        if sql == "COMMIT":
            self.in_transaction = False
        return result

    def send_queued(self) -> None:
        queued, self._queued = self._queued, []
        try:
            cursor = self._connected()
            # Statements can share a message only if psycopg quotes their values itself.
            cursor.execute(";".join(cursor.mogrify(sql, values) for sql, values, _ in queued))
            for *_, result in queued:
                rows = [] if cursor.rownumber is None else cursor.fetchall()
                result.outcome = cursor.rowcount, iter(rows)
                cursor.nextset()
        except psycopg.Error as error:
            # A new connection may find the database that has taken this one's place.
            if isinstance(error, psycopg.OperationalError | psycopg.errors.ReadOnlySqlTransaction):
                self.close()
            raise DatabaseFailed(error) from None

    def close(self) -> None:
        if self._cursor is not None:
            self._cursor.connection.close()
            self._cursor = None

    def _queue(self, sql: str, values: Any = ()) -> QueuedResult:
        self._queued.append((_translated(sql), values, QueuedResult(self)))
        return self._queued[-1][-1]

    def _roll_back(self) -> None:
        """Hanging up does it, and cannot fail."""
        self._queued.clear()
        self.in_transaction = False
        self.close()

    def _connected(self) -> psycopg.ClientCursor[Row]:
        if self._cursor is None or self._cursor.connection.closed:
            raw = connect(self._address, self._patience)
            raw.prepare_threshold = None
            self._cursor = psycopg.ClientCursor(raw)
        return self._cursor


@functools.lru_cache(maxsize=512)
def _translated(sql: str) -> str:
    sql = sql.replace("%", "%%").replace("?", "%s").replace("group_concat(", "string_agg(")
    return _NAMED_VALUE.sub(r"%(\1)s", sql)
