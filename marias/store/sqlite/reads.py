"""The SQL for each query. Each one is answered from an index, whatever the number of deals."""

import json
import sqlite3
import zlib

from marias.hall.storage import (
    AccountSaved,
    Checkpointed,
    DamagedRecord,
    NumbersIssued,
    Sanction,
    SessionSaved,
    Stored,
    StoredDeal,
    StoredTable,
    TokenBanned,
)
from marias.protocol.content import name_key
from marias.protocol.replies import DealListed, Rating, Statistic
from marias.records.record import DealRecord
from marias.store.sqlite.entry_log import entries_after

_RATING = "SELECT game, name, rating, deals FROM ratings"
_AFTER_EVERY_SERIAL = 2**62


def load(database: sqlite3.Connection) -> Stored:
    run = database.execute
    checkpoints = [Checkpointed(*row) for row in run("SELECT * FROM tables")]
    entries = entries_after(database, {table: number for table, number, _ in checkpoints})
    tables = [StoredTable(checkpoint, entries[checkpoint.table]) for checkpoint in checkpoints]
    sessions = [SessionSaved(*row) for row in run("SELECT * FROM sessions")]
    muting = run("SELECT player, names FROM sessions JOIN mutes USING (player)")
    mutes = {player: tuple(names.split()) for player, names in muting}
    names = dict(run("SELECT player, name FROM accounts"))
    sanctions = [Sanction(*row) for row in run("SELECT * FROM sanctions")]
    banned_tokens = [TokenBanned(*row) for row in run("SELECT * FROM banned_tokens")]
    motd = _text(database, "SELECT value FROM settings WHERE name = 'motd'") or ""
    numbers = _text(database, "SELECT value FROM settings WHERE name = 'issued'") or ""
    issued = NumbersIssued(*map(int, numbers.split()))
    return Stored(tables, sessions, mutes, names, sanctions, banned_tokens, motd, issued)


def account(database: sqlite3.Connection, player_id: str) -> AccountSaved | None:
    row = database.execute("SELECT * FROM accounts WHERE player = ?", (player_id,)).fetchone()
    return None if row is None else AccountSaved(*row)


def account_with_token(database: sqlite3.Connection, token_hash: str) -> AccountSaved | None:
    row = database.execute("SELECT * FROM accounts WHERE token_hash = ?", (token_hash,)).fetchone()
    return None if row is None else AccountSaved(*row)


def keys_of(database: sqlite3.Connection, player_id: str) -> tuple[str, ...]:
    query = "SELECT fingerprint FROM keys WHERE player = ? ORDER BY rowid"
    return tuple(fingerprint for (fingerprint,) in database.execute(query, (player_id,)))


def guest_with_key(
    database: sqlite3.Connection, name: str, key: str, preferred: str | None
) -> str | None:
    query = """SELECT player FROM guest_keys WHERE name_key = ? AND key = ?
        ORDER BY player IS ? DESC, rowid LIMIT 1"""
    return _text(database, query, name_key(name), key, preferred)


def last_player_named(database: sqlite3.Connection, name: str) -> str | None:
    query = "SELECT player FROM players WHERE name_key = ? ORDER BY rowid DESC LIMIT 1"
    return _text(database, query, name_key(name))


def mutes_of(database: sqlite3.Connection, player_id: str) -> tuple[str, ...]:
    names = _text(database, "SELECT names FROM mutes WHERE player = ?", player_id)
    return tuple((names or "").split())


def deals_of(
    database: sqlite3.Connection, player_id: str, reader_id: str, before: str | None, most: int
) -> list[DealListed]:
    """The newest first. A damaged row is left out."""
    rows = database.execute(
        """SELECT id, ended, game, contract, payments
        FROM players_deals AS listed JOIN deals USING (serial)
        WHERE player = :player AND json_valid(payments)
            AND listed.serial < CASE WHEN :before IS NULL THEN :end
                ELSE (SELECT serial FROM deals WHERE id = :before) END
            AND (NOT unlisted OR EXISTS (
                SELECT 1 FROM players_deals WHERE player = :reader AND serial = listed.serial))
        ORDER BY listed.serial DESC LIMIT :most""",
        {
            "player": player_id,
            "reader": reader_id,
            "before": before,
            "end": _AFTER_EVERY_SERIAL,
            "most": most,
        },
    )
    return [
        DealListed(id_, ended, game, contract, tuple(json.loads(payments).items()))
        for id_, ended, game, contract, payments in rows
    ]


def deal(database: sqlite3.Connection, deal_id: str, in_parts: bool = False) -> StoredDeal | None:
    row = database.execute(
        """SELECT record, sealed_by, private,
            (SELECT group_concat(player, ' ') FROM players_deals WHERE serial = deals.serial)
        FROM deals WHERE id = ?""",
        (deal_id,),
    ).fetchone()
    if row is None:
        return None
    packed, sealed_by, private, players = row
    try:
        record = DealRecord.from_json(_unpacked(packed))
    except (zlib.error, ValueError, TypeError) as error:
        raise DamagedRecord(str(error)) from None
    player_ids = frozenset((players or "").split())
    parts = record.to_parts() if in_parts else ()
    return StoredDeal(record, sealed_by is not None, bool(private), player_ids, parts)


def statistics_of(database: sqlite3.Connection, player_id: str) -> list[Statistic | Rating]:
    rows = database.execute("SELECT * FROM statistics WHERE player = ?", (player_id,)).fetchall()
    ratings = database.execute(f"{_RATING} WHERE player = ?", (player_id,)).fetchall()
    statistics = [
        Statistic(game, contract, bool(declared), deals, won, net)
        for _, game, contract, declared, deals, won, net in rows
    ]
    return [*statistics, *(Rating(*row) for row in ratings)]


def leaders(database: sqlite3.Connection, game: str, most: int) -> list[Rating]:
    query = f"""{_RATING} WHERE game = ? AND NOT EXISTS (
            SELECT 1 FROM players JOIN sanctions ON kind = 'name' AND subject = name_key
            WHERE players.player = ratings.player AND until IS NULL)
        ORDER BY rating DESC, deals DESC, name LIMIT ?"""
    return [Rating(*row) for row in database.execute(query, (game, most))]


def _text(database: sqlite3.Connection, query: str, *values: object) -> str | None:
    row = database.execute(query, values).fetchone()
    return None if row is None else str(row[0])


def _unpacked(record: bytes) -> str:
    return zlib.decompress(record).decode()
