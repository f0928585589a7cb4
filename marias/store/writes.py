"""The SQL for each kind of change."""

import json
import sqlite3
import zlib
from collections.abc import Sequence

from marias.hall import storage
from marias.store.journal import Journal
from marias.store.ratings import rate
from marias.wire.text import name_key

NO_CONTRACT = "-"


class Writer:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._journal = database, Journal(database)

    def commit(self, changes: Sequence[storage.Change]) -> None:
        """All of the changes or none. Writing them again after a failure is safe."""
        entries = [change for change in changes if type(change) is storage.Appended]
        others = [change for change in changes if type(change) is not storage.Appended]
        if others or self._journal.needs_cleaning:
            self._write_together(entries, others)
        else:
            # Every statement hands the interpreter lock to the reactor and back. This is one.
            self._journal.append(entries)
        self._journal.note_committed(others)

    def _write_together(
        self, entries: Sequence[storage.Appended], others: Sequence[storage.Change]
    ) -> None:
        database = self._database
        database.execute("BEGIN IMMEDIATE")
        try:
            if self._journal.needs_cleaning:
                self._journal.clean()
            self._journal.append(entries)
            for change in others:
                _write(database, change)
            database.execute("COMMIT")
        finally:
            if database.in_transaction:
                database.execute("ROLLBACK")


def _write(database: sqlite3.Connection, change: storage.Change) -> None:
    run = database.execute
    match change:
        case storage.Checkpointed(table, number, state):
            run("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", (table, number, state))
        case storage.TableClosed(table):
            run("DELETE FROM tables WHERE id = ?", (table,))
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
    if not inserted.rowcount or not deal.people:
        return
    histories, sums = [], []
    for name in deal.people:
        player, net = name_key(name), record.payments.get(name, 0)
        histories += [player, inserted.lastrowid]
        sums += [player, record.game, contract, name in record.declarers, net > 0, net]
    rows = len(deal.people)
    database.execute(f"INSERT OR IGNORE INTO players_deals {_values('?, ?', rows)}", histories)
    database.execute(
        f"""INSERT INTO statistics {_values("?, ?, ?, ?, 1, ?, ?", rows)}
        ON CONFLICT (player, game, contract, declared) DO UPDATE
        SET deals = deals + 1, won = won + excluded.won, net = net + excluded.net""",
        sums,
    )
    if deal.rated:
        rate(database, record.game, {name: record.payments.get(name, 0) for name in deal.people})


def _values(row: str, rows: int) -> str:
    return "VALUES " + ", ".join([f"({row})"] * rows)
