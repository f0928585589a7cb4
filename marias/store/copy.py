"""Copying a data folder's database into PostgreSQL: one transaction, checked before its end."""

import hashlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from psycopg.sql import SQL, Identifier

from marias.store.backup.live_copy import readable_while_stopped
from marias.store.connection import Row, StoreError
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.connection import connect
from marias.store.postgres.failures import cause_of, failures_named
from marias.store.postgres.schema import upgrade

ONLY_IN_POSTGRESQL = frozenset({"format", "commits", "lease"})

_IN_SCHEMA = "FROM information_schema.columns WHERE table_schema = current_schema()"


class RowsDigest(NamedTuple):
    """Equal for the same rows, in whatever order."""

    rows: int
    sum_of_hashes: int


def copy_folder(folder: Path, address: DatabaseAddress) -> dict[str, int]:
    """Returns the number of rows in each table. Raises `StoreError`, and then has stored none."""
    with (
        failures_named(address),
        # Nobody waits for these statements, and a large table takes its time.
        connect(address, patience=None) as target,
        target.transaction(),
    ):
        # A server that starts meanwhile waits in its own `upgrade` until this is committed.
        if _has_tables(target) or upgrade(target) != 0:
            raise StoreError(f"the database is not empty: PostgreSQL at {address}")
        with readable_while_stopped(folder) as source:
            tables = _columns_by_table(target)
            for table, columns in tables.items():
                _copy_table(source, target, table, columns)
            _continue_numbering(target)
            return {table: _compared(source, target, table, tables[table]) for table in tables}


def _has_tables(target: psycopg.Connection[Any]) -> bool:
    # Unlike the information schema, this lists other users' tables too.
    query = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema()"
    return target.execute(query).fetchone() is not None


def _columns_by_table(target: psycopg.Connection[Any]) -> dict[str, list[str]]:
    """SQLite has them all by the same names, `rowid` included."""
    found = target.execute(
        f"""SELECT table_name::text, array_agg(column_name::text ORDER BY ordinal_position)
        {_IN_SCHEMA} AND table_name IN (
            SELECT tablename FROM pg_tables WHERE schemaname = current_schema())
        GROUP BY table_name ORDER BY table_name"""
    )
    return {table: columns for table, columns in found if table not in ONLY_IN_POSTGRESQL}


def _copy_table(
    source: sqlite3.Connection, target: psycopg.Connection[Any], table: str, columns: list[str]
) -> None:
    try:
        with target.cursor().copy(SQL("COPY {} FROM STDIN").format(Identifier(table))) as copy:
            for row in _original_rows(source, table, columns):
                copy.write_row(row)
    except (psycopg.DataError, psycopg.IntegrityError) as error:
        raise StoreError(f"PostgreSQL refuses a row of {table}: {cause_of(error):.200}") from None
    # Until this is done, the first queries would be planned as for an empty table.
    target.execute(SQL("ANALYZE {}").format(Identifier(table)))


def _original_rows(source: sqlite3.Connection, table: str, columns: list[str]) -> Iterable[Row]:
    return source.execute(f"SELECT {', '.join(columns)} FROM {table}")


def _continue_numbering(target: psycopg.Connection[Any]) -> None:
    """The rows came with their numbers, which PostgreSQL's sequences have not seen."""
    query = f"SELECT table_name::text, column_name::text {_IN_SCHEMA} AND is_identity = 'YES'"
    for table, column in target.execute(query).fetchall():
        statement = SQL("SELECT setval(pg_get_serial_sequence(%s, %s), max({})) FROM {}")
        target.execute(statement.format(Identifier(column), Identifier(table)), (table, column))


def _compared(
    source: sqlite3.Connection, target: psycopg.Connection[Any], table: str, columns: list[str]
) -> int:
    original = _digest(_original_rows(source, table, columns))
    # A named cursor fetches a part at a time.
    with target.cursor("copied") as cursor:
        copied = _digest(cursor.execute(SQL("SELECT * FROM {}").format(Identifier(table))))
    if copied != original:
        raise StoreError(f"the copy of {table} differs from the original, so nothing was stored")
    return copied.rows


def _digest(rows: Iterable[Row]) -> RowsDigest:
    count = total = 0
    for row in rows:
        count += 1
        total += int.from_bytes(hashlib.sha256(repr(row).encode()).digest())
    return RowsDigest(count, total)
