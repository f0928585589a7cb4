"""The format of a PostgreSQL database. Its migrations are numbered apart from SQLite's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psycopg

from marias.store.connection import StoreError

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))

_UPGRADE_LOCK = int.from_bytes(b"marias-u")


def format_of(raw: psycopg.Connection[Any]) -> int:
    """0 if marias has stored nothing there."""
    if raw.execute("SELECT to_regclass('format')").fetchone() == (None,):
        return 0
    ((version,),) = raw.execute("SELECT version FROM format")
    return int(version)


def upgrade(raw: psycopg.Connection[Any], migrations: Sequence[Path] = MIGRATIONS) -> int:
    """Create or update the tables, wholly or not at all. Returns the format that it found."""
    if (encoding := raw.info.parameter_status("server_encoding")) != "UTF8":
        raise StoreError(f"the database's encoding must be UTF8, and is {encoding}")
    with raw.transaction():
        # Two servers may start at the same moment.
        raw.execute("SELECT pg_advisory_xact_lock(%s)", (_UPGRADE_LOCK,))
        version = _known_format(raw, len(migrations))
        for number, migration in enumerate(migrations[version:], version + 1):
            raw.execute(migration.read_bytes())
            raw.execute("UPDATE format SET version = %s", (number,))
    return version


def require_current(raw: psycopg.Connection[Any]) -> None:
    version = _known_format(raw, len(MIGRATIONS))
    if version == 0:
        raise StoreError(f"no server has stored anything in the database {raw.info.dbname}")
    if version < len(MIGRATIONS):
        raise StoreError(f"an older format, which starting the server upgrades: {raw.info.dbname}")


def _known_format(raw: psycopg.Connection[Any], newest: int) -> int:
    if (version := format_of(raw)) > newest:
        cause = f"a newer marias wrote format {version}; this one reads {newest}"
        raise StoreError(f"{cause}: database {raw.info.dbname}")
    return version
