"""The SQL for each query. Each one is answered from an index, whatever the number of deals."""

import json
import sqlite3
import zlib
from collections.abc import Iterator

from marias.hall.storage import (
    AccountSaved,
    Checkpointed,
    Sanction,
    SessionSaved,
    Stored,
    StoredDeal,
    StoredTable,
)
from marias.store.journal import entries_after
from marias.wire.record import DealRecord
from marias.wire.replies import DealListed, Rating, Statistic
from marias.wire.text import name_key

_ACCOUNT = "SELECT name, password_hash, token_hash FROM accounts"
_RATING = "SELECT game, name, rating, deals FROM ratings"
_AFTER_EVERY_SERIAL = 2**62


def load(database: sqlite3.Connection) -> Stored:
    run = database.execute
    checkpoints = [Checkpointed(*row) for row in run("SELECT * FROM tables")]
    entries = entries_after(database, {table: number for table, number, _ in checkpoints})
    tables = [StoredTable(checkpoint, entries[checkpoint.table]) for checkpoint in checkpoints]
    sessions = [SessionSaved(*row) for row in run("SELECT name, token_hash FROM sessions")]
    names = [name for (name,) in run("SELECT name FROM accounts")]
    sanctions = [Sanction(*row) for row in run("SELECT * FROM sanctions")]
    (motd,) = run("SELECT value FROM settings WHERE name = 'motd'").fetchone() or ("",)
    return Stored(tables, sessions, names, sanctions, motd)


def account(database: sqlite3.Connection, name: str) -> AccountSaved | None:
    row = database.execute(f"{_ACCOUNT} WHERE player = ?", (name_key(name),)).fetchone()
    return None if row is None else AccountSaved(*row)


def account_with_token(database: sqlite3.Connection, token_hash: str) -> AccountSaved | None:
    row = database.execute(f"{_ACCOUNT} WHERE token_hash = ?", (token_hash,)).fetchone()
    return None if row is None else AccountSaved(*row)


def keys_of(database: sqlite3.Connection, name: str) -> tuple[str, ...]:
    query = "SELECT fingerprint FROM keys WHERE player = ? ORDER BY rowid"
    return tuple(fingerprint for (fingerprint,) in database.execute(query, (name_key(name),)))


def guest_key(database: sqlite3.Connection, name: str, token_hash: str) -> str | None:
    query = "SELECT guest_key FROM sessions WHERE player = ? AND token_hash = ?"
    row = database.execute(query, (name_key(name), token_hash)).fetchone()
    return None if row is None else row[0]


def deals_of(
    database: sqlite3.Connection, name: str, before: str | None, most: int
) -> list[DealListed]:
    """The newest first."""
    rows = database.execute(
        """SELECT id, ended, game, contract, payments FROM players_deals JOIN deals USING (serial)
        WHERE player = :player AND players_deals.serial < CASE WHEN :before IS NULL THEN :end
            ELSE (SELECT serial FROM deals WHERE id = :before) END
        ORDER BY players_deals.serial DESC LIMIT :most""",
        {"player": name_key(name), "before": before, "end": _AFTER_EVERY_SERIAL, "most": most},
    )
    return [
        DealListed(id_, ended, game, contract, tuple(json.loads(payments).items()))
        for id_, ended, game, contract, payments in rows
    ]


def deal(database: sqlite3.Connection, deal_id: str) -> StoredDeal | None:
    query = "SELECT record, sealed_by, private FROM deals WHERE id = ?"
    row = database.execute(query, (deal_id,)).fetchone()
    if row is None:
        return None
    return StoredDeal(DealRecord.from_json(_unpacked(row[0])), row[1] is not None, bool(row[2]))


def statistics_of(database: sqlite3.Connection, name: str) -> list[Statistic | Rating]:
    player = (name_key(name),)
    rows = database.execute("SELECT * FROM statistics WHERE player = ?", player).fetchall()
    ratings = database.execute(f"{_RATING} WHERE player = ?", player).fetchall()
    statistics = [
        Statistic(game, contract, bool(declared), deals, won, net)
        for _, game, contract, declared, deals, won, net in rows
    ]
    return [*statistics, *(Rating(*row) for row in ratings)]


def leaders(database: sqlite3.Connection, game: str, most: int) -> list[Rating]:
    query = f"{_RATING} WHERE game = ? ORDER BY rating DESC LIMIT ?"
    return [Rating(*row) for row in database.execute(query, (game, most))]


def exported(
    database: sqlite3.Connection, name: str | None, game: str | None
) -> Iterator[str | None]:
    """Each deal as JSON, the oldest first, and `None` in place of one that is still sealed."""
    rows = database.execute(
        """SELECT record, sealed_by FROM deals
        WHERE (:game IS NULL OR game = :game) AND (:player IS NULL
            OR serial IN (SELECT serial FROM players_deals WHERE player = :player))
        ORDER BY serial""",
        {"game": game, "player": name and name_key(name)},
    )
    return (None if sealed_by else _unpacked(record) for record, sealed_by in rows)


def _unpacked(record: bytes) -> str:
    return zlib.decompress(record).decode()
