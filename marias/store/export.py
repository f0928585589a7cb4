"""Finished deals and matches for an export. Each is read by itself, so damage costs no others,
and no transaction is open while the caller waits: one would make a server's log grow without end.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from marias.hall.storage import DamagedRecord
from marias.protocol.content import name_key
from marias.records.record import joined_id
from marias.store import matches
from marias.store.connection import Database
from marias.store.seals import DEAL_IS_SEALED, MATCH_IS_WITHHELD

ALWAYS = range(-(2**62), 2**62)


class Sealed:
    """Stands for a deal that could give a later one away, or that others have yet to play."""


class Damaged(NamedTuple):
    id: str
    cause: str


class DealResult(msgspec.Struct):
    """The keys that every exported deal is sure to have."""

    id: str
    game: str
    rules: list[str]
    ended: int
    contract: str
    declarers: list[str]
    payments: dict[str, int]
    play: str = ""


def exported(
    database: Database, name: str | None, game: str | None, period: range = ALWAYS
) -> Iterator[bytes | Sealed | Damaged]:
    """Each deal that has ended by now as JSON, the oldest first."""
    query = f"""SELECT id, game, ended, sealed_by IS NOT NULL OR {DEAL_IS_SEALED}, record
        FROM deals WHERE serial = ?"""
    for serial in _serials(database, name):
        try:
            rows = database.execute(query, (serial,)).fetchall()
        except sqlite3.DatabaseError as error:
            yield Damaged(f"number {serial}", str(error))
            continue
        # There is no row if the server has deleted the deal meanwhile.
        for deal_id, played, ended, sealed, record in rows:
            if game in (None, played) and _is_within(ended, period):
                yield Sealed() if sealed else _unpacked(deal_id, record)


def exported_matches(
    database: Database, name: str | None, game: str | None, period: range = ALWAYS
) -> Iterator[bytes | Damaged]:
    """Each finished match that is not sealed, as JSON, the oldest first."""
    listed = database.execute(
        f"""SELECT id FROM matches
        WHERE NOT {MATCH_IS_WITHHELD}
            AND ended >= :start AND ended < :stop AND game = coalesce(:game, game)
            AND (:name IS NULL OR serial IN (
                SELECT serial FROM players JOIN players_matches USING (player)
                WHERE name_key = :name))
        ORDER BY serial""",
        {
            "reader": "",
            "start": period.start,
            "stop": period.stop,
            "game": game,
            "name": name and name_key(name),
        },
    )
    for (match_id,) in listed.fetchall():
        try:
            if stored := matches.match(database, match_id):
                yield msgspec.json.encode(stored.record)
        except (DamagedRecord, sqlite3.DatabaseError) as error:
            yield Damaged(str(match_id), str(error))


def _is_within(ended: object, period: range) -> bool:
    """Damage can put anything into the column, and must not hide a deal."""
    return not isinstance(ended, int) or ended in period


def _serials(database: Database, name: str | None) -> list[int]:
    run = database.execute
    if name is not None:
        query = "SELECT serial FROM players JOIN players_deals USING (player) WHERE name_key = ?"
        return sorted({serial for (serial,) in run(query, (name_key(name),))})
    if not isinstance(database, sqlite3.Connection):
        return [serial for (serial,) in run("SELECT serial FROM deals ORDER BY serial")]
    try:
        # The index of ids is far smaller than the table, and lists a damaged page's deals too.
        query = "SELECT serial FROM deals INDEXED BY sqlite_autoindex_deals_1"
        return sorted(serial for (serial,) in run(query))
    except sqlite3.DatabaseError:
        return [serial for (serial,) in run("SELECT serial FROM deals NOT INDEXED")]


def _unpacked(deal_id: str, record: bytes) -> bytes | Damaged:
    try:
        line = zlib.decompress(record)
        written = msgspec.json.decode(line.decode(), type=DealResult)
        if joined_id(written.id, written.play) == deal_id:
            return line
    except (zlib.error, TypeError, ValueError, msgspec.DecodeError) as error:
        return Damaged(str(deal_id), str(error))
    return Damaged(str(deal_id), "its record is that of another deal")
