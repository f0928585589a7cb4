"""Reading a PostgreSQL database from outside its server, which may be running."""

import contextlib
from collections.abc import Iterator
from typing import Any

from marias.store.connection import Database
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.connection import PostgresDatabase
from marias.store.postgres.failures import failures_named
from marias.store.postgres.schema import require_current
from marias.store.postgres.startup import SLOW_PATIENCE_SECONDS


class _OutsideReader:
    """Any failure is a `StoreError`, so that a lost connection is not taken for a damaged deal."""

    def __init__(self, address: DatabaseAddress, database: Database) -> None:
        self._address, self._database = address, database

    def execute(self, sql: str, values: Any = (), /) -> Any:
        with failures_named(self._address):
            return self._database.execute(sql, values)


@contextlib.contextmanager
def read_only(address: DatabaseAddress, *, at_one_moment: bool = False) -> Iterator[Database]:
    """Reading `at_one_moment` holds up PostgreSQL's vacuuming, so it must wait for no person."""
    with contextlib.closing(PostgresDatabase(address, SLOW_PATIENCE_SECONDS)) as database:
        with failures_named(address):
            database.raw.execute("SET default_transaction_read_only = on")
            if at_one_moment:
                database.raw.execute("SET idle_in_transaction_session_timeout = 0")
                database.raw.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
            require_current(database.raw)
        yield _OutsideReader(address, database)
