"""Finished deals for an export. Each is read by itself, so damage costs only the deals it has hit,
and no transaction is open while the caller waits: one would make a server's log grow without end.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from marias.protocol.content import name_key
from marias.records.record import joined_id


class Sealed:
    """Stands for a deal that could give a later one away."""


class Damaged(NamedTuple):
    deal: str
    cause: str


class _Identified(msgspec.Struct):
    id: str
    play: str = ""


def exported(
    database: sqlite3.Connection, name: str | None, game: str | None
) -> Iterator[bytes | Sealed | Damaged]:
    """Each deal that has ended by now as JSON, the oldest first."""
    query = "SELECT id, game, sealed_by, record FROM deals WHERE serial = ?"
    for serial in _serials(database, name):
        try:
            rows = database.execute(query, (serial,)).fetchall()
        except sqlite3.DatabaseError as error:
            yield Damaged(f"number {serial}", str(error))
            continue
        # There is no row if the server has deleted the deal meanwhile.
        for deal_id, played, sealed_by, record in rows:
            if game in (None, played):
                yield Sealed() if sealed_by else _unpacked(deal_id, record)


def _serials(database: sqlite3.Connection, name: str | None) -> list[int]:
    run = database.execute
    if name is not None:
        query = "SELECT serial FROM players JOIN players_deals USING (player) WHERE name_key = ?"
        return sorted({serial for (serial,) in run(query, (name_key(name),))})
    try:
        # The index of ids is far smaller than the table, and lists a damaged page's deals too.
        query = "SELECT serial FROM deals INDEXED BY sqlite_autoindex_deals_1"
        return sorted(serial for (serial,) in run(query))
    except sqlite3.DatabaseError:
        return [serial for (serial,) in run("SELECT serial FROM deals NOT INDEXED")]


def _unpacked(deal_id: str, record: bytes) -> bytes | Damaged:
    try:
        line = zlib.decompress(record)
        written = msgspec.json.decode(line.decode(), type=_Identified)
        if joined_id(written.id, written.play) == deal_id:
            return line
    except (zlib.error, TypeError, ValueError, msgspec.DecodeError) as error:
        return Damaged(str(deal_id), str(error))
    return Damaged(str(deal_id), "its record is that of another deal")
