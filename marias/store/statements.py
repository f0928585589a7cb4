"""The changes that are written in standard SQL. A statement names its change's fields."""

from collections.abc import Callable
from typing import Any

from marias.hall import storage
from marias.store import daily, seals, tournaments
from marias.store.connection import Database

FORGET_MUTES_OF_ONE_GONE_FOR_GOOD = """DELETE FROM mutes WHERE player = :player_id
    AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = :player_id)
    AND NOT EXISTS (SELECT 1 FROM guest_keys WHERE player = :player_id)"""
_PERSONAL = (
    *("accounts", "keys", "mutes", "players"),
    *("players_deals", "players_matches", "statistics", "ratings"),
    *("sealed_shares", "players_tournaments", "daily_results", "finished_days"),
)
_OPEN_DEALS = "UPDATE deals SET sealed_by = NULL WHERE sealed_by = :table"
_SET = "INSERT INTO settings VALUES ({}) ON CONFLICT (name) DO UPDATE SET value = excluded.value"

STATEMENTS: dict[type[storage.Change], list[str]] = {
    storage.TableClosed: ["DELETE FROM tables WHERE id = :table", _OPEN_DEALS],
    storage.DealsOpened: [_OPEN_DEALS],
    storage.SessionSaved: [
        """INSERT INTO sessions VALUES (:player_id, :name, :token_hash)
        ON CONFLICT (player) DO UPDATE SET name = :name, token_hash = :token_hash""",
        "UPDATE accounts SET token_hash = :token_hash WHERE player = :player_id",
    ],
    storage.SessionEnded: [
        "DELETE FROM sessions WHERE player = :player_id",
        "UPDATE accounts SET token_hash = NULL WHERE player = :player_id AND :revoked = 1",
        FORGET_MUTES_OF_ONE_GONE_FOR_GOOD,
    ],
    storage.AccountSaved: [
        "DELETE FROM accounts WHERE player = :player_id",
        "INSERT INTO accounts VALUES (:player_id, :name, :password_hash, :token_hash)",
        "DELETE FROM guest_keys WHERE player = :player_id",
    ],
    storage.AccountDeleted: [f"DELETE FROM {each} WHERE player = :player_id" for each in _PERSONAL],
    storage.KeyTied: ["INSERT INTO keys VALUES (:player_id, :fingerprint) ON CONFLICT DO NOTHING"],
    storage.KeysUntied: [
        """DELETE FROM keys
        WHERE player = :player_id AND fingerprint = coalesce(:fingerprint, fingerprint)"""
    ],
    storage.MutesSaved: [
        """INSERT INTO mutes VALUES (:player_id, :names)
        ON CONFLICT (player) DO UPDATE SET names = :names"""
    ],
    storage.TokenBanned: [
        """INSERT INTO banned_tokens VALUES (:token_hash, :name_key)
        ON CONFLICT (token_hash) DO UPDATE SET name_key = :name_key"""
    ],
    storage.Sanction: [
        "DELETE FROM sanctions WHERE kind = :kind AND subject = :subject",
        "INSERT INTO sanctions VALUES (:kind, :subject, :reason, :until)",
    ],
    storage.SanctionLifted: [
        "DELETE FROM sanctions WHERE kind = :kind AND subject = :subject",
        "DELETE FROM banned_tokens WHERE :kind = 'name' AND name_key = :subject",
    ],
    storage.MotdSet: [_SET.format("'motd', :text")],
    storage.NumbersIssued: [_SET.format("'issued', :tables || ' ' || :bots")],
}

WRITERS: dict[type[storage.Change], Callable[[Database, Any], None]] = {
    storage.GroupOpened: seals.open_group,
    storage.TournamentPartSaved: tournaments.save_part,
    storage.TournamentFinished: tournaments.finish,
    storage.TournamentDeleted: tournaments.delete,
    storage.DayBegun: daily.begin_day,
    storage.DayBotPlayed: daily.save_bot_result,
    storage.DailyPlayed: daily.save_result,
}


def write(database: Database, change: storage.Change) -> None:
    """A tuple of words is stored with spaces between them."""
    if (writer := WRITERS.get(type(change))) is not None:
        writer(database, change)
        return
    fields = change._asdict().items()
    values = {name: " ".join(value) if type(value) is tuple else value for name, value in fields}
    for statement in STATEMENTS[type(change)]:
        database.execute(statement, values)
