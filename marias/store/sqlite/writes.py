"""A batch of changes, and the SQL that commits it.

Every statement hands the interpreter lock to the reactor and has to win it back, which costs more
than the statement. So what play writes all the time takes a few statements for a whole batch.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

from marias.hall import storage
from marias.protocol.content import name_key
from marias.store.sqlite.deals import PackedDeal, pack, run_on_rows, unseal, write_deals
from marias.store.sqlite.entry_log import EntryLog

GUEST_KEYS_KEPT = 100_000
"""After so many newer ones, the key of a guest who never finished a deal is forgotten."""

_DEALS_A_STATEMENT = 32
_PERSONAL = ("accounts", "keys", "mutes", "players", "players_deals", "statistics", "ratings")
_FORGET_MUTES_OF_ONE_GONE_FOR_GOOD = """DELETE FROM mutes WHERE player = :player
    AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = :player)
    AND NOT EXISTS (SELECT 1 FROM guest_keys WHERE player = :player)"""


@dataclass
class Batch:
    entries: list[storage.Appended] = field(default_factory=list)
    others: list[storage.Change | PackedDeal] = field(default_factory=list)
    deals: int = 0

    def add(self, changes: Iterable[storage.Change]) -> "Batch":
        for change in changes:
            if type(change) is storage.Appended:
                self.entries.append(change)
            elif type(change) is storage.DealFinished:
                self.others.append(pack(change))
                self.deals += 1
            else:
                self.others.append(change)
        return self

    def __add__(self, later: "Batch") -> "Batch":
        entries, others = self.entries + later.entries, self.others + later.others
        return Batch(entries, others, self.deals + later.deals)


class Writer:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._journal = database, EntryLog(database)

    def commit(self, batch: Batch) -> None:
        """All of the changes or none. Writing them again after a failure is safe."""
        if batch.others or self._journal.needs_cleaning:
            self._write_together(batch)
        else:
            self._journal.append(batch.entries)
        self._journal.note_committed(batch.others)

    def _write_together(self, batch: Batch) -> None:
        database = self._database
        database.execute("BEGIN IMMEDIATE")
        try:
            if self._journal.needs_cleaning:
                self._journal.clean()
            self._journal.append(batch.entries)
            _write_in_order(database, batch.others)
            database.execute("COMMIT")
        finally:
            if database.in_transaction:
                database.execute("ROLLBACK")


def _write_in_order(
    database: sqlite3.Connection, changes: Iterable[storage.Change | PackedDeal]
) -> None:
    """Different tables' deals and checkpoints do not affect one another, so they go together."""
    deals: dict[str, PackedDeal] = {}
    checkpoints: dict[str, storage.Checkpointed] = {}

    def write_gathered() -> None:
        write_deals(database, list(deals.values()))
        run_on_rows(database, "INSERT OR REPLACE INTO tables {}", list(checkpoints.values()))
        deals.clear()
        checkpoints.clear()

    for change in changes:
        if isinstance(change, storage.Checkpointed):
            checkpoints[change.table] = change
            if len(checkpoints) == _DEALS_A_STATEMENT:
                write_gathered()
        elif isinstance(change, PackedDeal):
            if change.table in deals or len(deals) == _DEALS_A_STATEMENT:
                write_gathered()
            deals[change.table] = change
        else:
            write_gathered()
            _write(database, change)
    write_gathered()


def _write(database: sqlite3.Connection, change: storage.Change) -> None:
    run = database.execute
    match change:
        case storage.TableClosed(table):
            run("DELETE FROM tables WHERE id = ?", (table,))
            unseal(database, [table])
        case storage.Sanction():
            run("INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?)", change)
        case storage.SanctionLifted(kind, subject):
            run("DELETE FROM sanctions WHERE kind = ? AND subject = ?", change)
            if kind == "name":
                run("DELETE FROM banned_tokens WHERE name_key = ?", (subject,))
        case storage.TokenBanned():
            run("INSERT OR REPLACE INTO banned_tokens VALUES (?, ?)", change)
        case storage.MotdSet():
            run("INSERT OR REPLACE INTO settings VALUES ('motd', ?)", change)
        case storage.NumbersIssued(tables, bots):
            run("INSERT OR REPLACE INTO settings VALUES ('issued', ?)", (f"{tables} {bots}",))
        case storage.MutesSaved(player, names):
            run("INSERT OR REPLACE INTO mutes VALUES (?, ?)", (player, " ".join(names)))
        case _:
            _write_player(database, change)


def _write_player(database: sqlite3.Connection, change: storage.Change) -> None:
    run = database.execute
    match change:
        case storage.SessionSaved(player, _, token):
            run("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?)", change)
            run("UPDATE accounts SET token_hash = ? WHERE player = ?", (token, player))
        case storage.SessionEnded(player, revoked):
            run("DELETE FROM sessions WHERE player = ?", (player,))
            run(_FORGET_MUTES_OF_ONE_GONE_FOR_GOOD, {"player": player})
            if revoked:
                run("UPDATE accounts SET token_hash = NULL WHERE player = ?", (player,))
        case storage.AccountSaved(player):
            run("INSERT OR REPLACE INTO accounts VALUES (?, ?, ?, ?)", change)
            run("DELETE FROM guest_keys WHERE player = ?", (player,))
        case storage.KeyTied():
            run("INSERT OR IGNORE INTO keys VALUES (?, ?)", change)
        case storage.KeysUntied():
            run(
                "DELETE FROM keys WHERE player = ? AND fingerprint = coalesce(?, fingerprint)",
                change,
            )
        case storage.GuestKeySaved():
            _keep_guest_key(database, change)
        case storage.AccountDeleted():
            for personal in _PERSONAL:
                run(f"DELETE FROM {personal} WHERE player = ?", change)


def _keep_guest_key(database: sqlite3.Connection, guest: storage.GuestKeySaved) -> None:
    run = database.execute
    row = (name_key(guest.name), guest.key, guest.player_id)
    run("INSERT OR IGNORE INTO guest_keys VALUES (?, ?, ?)", row)
    unused = run(
        """SELECT rowid, player FROM guest_keys
        WHERE rowid = (SELECT max(rowid) FROM guest_keys) - ?
            AND player NOT IN (SELECT player FROM players)
            AND player NOT IN (SELECT player FROM sessions)""",
        (GUEST_KEYS_KEPT,),
    ).fetchall()
    for rowid, player in unused:
        run("DELETE FROM guest_keys WHERE rowid = ?", (rowid,))
        run(_FORGET_MUTES_OF_ONE_GONE_FOR_GOOD, {"player": player})
