"""What the modules that are standard SQL share: the connection, and a few ways to ask it."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

MOST_VARIABLES = 999
"""What one statement may bind in SQLite before 3.32."""

BEGIN = "BEGIN IMMEDIATE"

Row = tuple[object, ...]


class StoreError(Exception):
    """The store cannot be opened. The message names the cause first."""


class Database(Protocol):
    def execute(self, sql: str, values: Any = ..., /) -> Any:
        """Returns a cursor. Values stand as `?` or as `:name`."""


class WritableDatabase(Database, Protocol):
    @property
    def in_transaction(self) -> bool: ...

    def close(self) -> None: ...


@contextlib.contextmanager
def transaction(database: WritableDatabase) -> Iterator[None]:
    database.execute(BEGIN)
    try:
        yield
        database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def delete_serials(database: Database, tables: Sequence[str], serials: Sequence[int]) -> None:
    if serials:
        marks = ", ".join("?" * len(serials))
        for table in tables:
            database.execute(f"DELETE FROM {table} WHERE serial IN ({marks})", serials)


def first_text(database: Database, query: str, *values: object) -> str | None:
    row = database.execute(query, values).fetchone()
    return None if row is None else str(row[0])


def run_on_rows(database: Database, statement: str, rows: Sequence[Row]) -> list[Any]:
    """`{}` in the statement stands for the rows, as a VALUES clause. Returns the cursors."""
    cursors: list[Any] = []
    if not rows:
        return cursors
    marks, most = f"({', '.join('?' * len(rows[0]))})", MOST_VARIABLES // len(rows[0])
    for start in range(0, len(rows), most):
        some = rows[start : start + most]
        values = [value for row in some for value in row]
        clause = f"VALUES {', '.join([marks] * len(some))}"
        cursors.append(database.execute(statement.format(clause), values))
    return cursors


def not_banned(player: str) -> str:
    """The condition that the player with this id, a column, is not banned for ever."""
    return f"""NOT EXISTS (
        SELECT 1 FROM players JOIN sanctions ON kind = 'name' AND subject = name_key
        WHERE players.player = {player} AND until IS NULL)"""
