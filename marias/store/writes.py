"""The SQL for each kind of change."""

import functools
import json
import sqlite3
import zlib
from collections.abc import Sequence

from marias.hall import storage
from marias.store.ratings import rate
from marias.wire.text import name_key

NO_CONTRACT = "-"
# Every statement hands the interpreter lock to the reactor and back, so entries go in together.
_ENTRIES_A_STATEMENT = 128


def commit(database: sqlite3.Connection, changes: Sequence[storage.Change]) -> None:
    """All of the changes or none. Writing them again after a failure is safe."""
    database.execute("BEGIN IMMEDIATE")
    try:
        # Entries may go first, because a checkpoint removes only those up to its own number.
        _append(database, [change for change in changes if isinstance(change, storage.Appended)])
        for change in changes:
            if not isinstance(change, storage.Appended):
                _write(database, change)
        database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def _append(database: sqlite3.Connection, entries: Sequence[storage.Appended]) -> None:
    for start in range(0, len(entries), _ENTRIES_A_STATEMENT):
        chunk = entries[start : start + _ENTRIES_A_STATEMENT]
        values = [value for table, number, entry in chunk for value in (table, number, *entry)]
        database.execute(_append_statement(len(chunk)), values)


@functools.cache
def _append_statement(rows: int) -> str:
    return "INSERT OR REPLACE INTO entries VALUES " + ",".join(["(?, ?, ?, ?, ?)"] * rows)


def _write(database: sqlite3.Connection, change: storage.Change) -> None:
    run = database.execute
    match change:
        case storage.Checkpointed(table, number, state):
            run("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", (table, number, state))
            run("DELETE FROM entries WHERE table_id = ? AND number <= ?", (table, number))
        case storage.TableClosed(table):
            run("DELETE FROM tables WHERE id = ?", (table,))
            run("DELETE FROM entries WHERE table_id = ?", (table,))
            _unseal(database, table)
        case storage.DealFinished():
            _finish_deal(database, change)
        case storage.Sanction():
            run("INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?)", change)
        case storage.SanctionLifted():
            run("DELETE FROM sanctions WHERE kind = ? AND subject = ?", change)
        case storage.MotdSet():
            run("INSERT OR REPLACE INTO settings VALUES ('motd', ?)", change)
        case _:
            _write_player(database, change)


def _write_player(database: sqlite3.Connection, change: storage.Change) -> None:
    run = database.execute
    match change:
        case storage.SessionSaved(name, token):
            run(
                """INSERT INTO sessions VALUES (?, ?, ?, NULL) ON CONFLICT (player)
                DO UPDATE SET name = excluded.name, token_hash = excluded.token_hash""",
                (name_key(name), name, token),
            )
            run("UPDATE accounts SET token_hash = ? WHERE player = ?", (token, name_key(name)))
        case storage.SessionEnded(name, revoked):
            run("DELETE FROM sessions WHERE player = ?", (name_key(name),))
            if revoked:
                run("UPDATE accounts SET token_hash = NULL WHERE player = ?", (name_key(name),))
        case storage.AccountSaved(name):
            run("INSERT OR REPLACE INTO accounts VALUES (?, ?, ?, ?)", (name_key(name), *change))
            run("UPDATE sessions SET guest_key = NULL WHERE player = ?", (name_key(name),))
        case storage.KeyTied(name, fingerprint):
            run("INSERT OR IGNORE INTO keys VALUES (?, ?)", (name_key(name), fingerprint))
        case storage.KeysUntied(name, fingerprint):
            query = "DELETE FROM keys WHERE player = ? AND fingerprint = coalesce(?, fingerprint)"
            run(query, (name_key(name), fingerprint))
        case storage.GuestKeySaved(name, fingerprint):
            run("UPDATE sessions SET guest_key = ? WHERE player = ?", (fingerprint, name_key(name)))
        case storage.AccountDeleted(name):
            for personal in ("accounts", "keys", "players_deals", "statistics", "ratings"):
                run(f"DELETE FROM {personal} WHERE player = ?", (name_key(name),))


def _unseal(database: sqlite3.Connection, table: str) -> None:
    database.execute("UPDATE deals SET sealed_by = NULL WHERE sealed_by = ?", (table,))


def _finish_deal(database: sqlite3.Connection, deal: storage.DealFinished) -> None:
    record = deal.record
    contract = record.contract or NO_CONTRACT
    if not deal.sealed:
        _unseal(database, deal.table)
    inserted = database.execute(
        "INSERT OR IGNORE INTO deals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.id, record.game, record.ended, contract, json.dumps(record.payments)),
            *(deal.private, deal.table if deal.sealed else None),
            zlib.compress(record.to_json().encode(), level=1),
        ),
    )
    if not inserted.rowcount:
        return
    for name in deal.people:
        player, net = name_key(name), record.payments.get(name, 0)
        database.execute(
            "INSERT OR IGNORE INTO players_deals VALUES (?, ?)", (player, inserted.lastrowid)
        )
        database.execute(
            """INSERT INTO statistics VALUES (?, ?, ?, ?, 1, ?, ?)
            ON CONFLICT (player, game, contract, declared) DO UPDATE
            SET deals = deals + 1, won = won + excluded.won, net = net + excluded.net""",
            (player, record.game, contract, name in record.declarers, net > 0, net),
        )
    if deal.rated:
        rate(database, record.game, {name: record.payments.get(name, 0) for name in deal.people})
