"""A batch of changes, and the SQL that commits it.

Every statement hands the interpreter lock to the reactor and has to win it back, which costs more
than the statement. So what play writes all the time takes a few statements for a whole batch.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from marias.hall import storage
from marias.protocol.content import name_key
from marias.store import statements
from marias.store.connection import (
    Database,
    WritableDatabase,
    run_on_rows,
    transaction,
)
from marias.store.deals import PackedDeal, pack, write_deals
from marias.store.entry_log import EntryLog
from marias.store.matches import write_match

GUEST_KEYS_KEPT = 100_000
"""After so many newer ones, the key of a guest who never finished a deal is forgotten."""

_DEALS_A_STATEMENT = 32
_SAVE_CHECKPOINTS = """INSERT INTO tables {}
    ON CONFLICT (id) DO UPDATE SET number = excluded.number, state = excluded.state"""


@dataclass
class Batch:
    entries: list[storage.Appended] = field(default_factory=list)
    others: list[storage.Change | PackedDeal] = field(default_factory=list)

    def add(self, changes: Iterable[storage.Change]) -> "Batch":
        for change in changes:
            if type(change) is storage.Appended:
                self.entries.append(change)
            elif type(change) is storage.DealFinished:
                self.others.append(pack(change))
            else:
                self.others.append(change)
        return self

    def count_into(self, tally: storage.CommitCounts) -> None:
        tally.entries += len(self.entries)
        tally.deals += sum(type(change) is PackedDeal for change in self.others)

    def __add__(self, later: "Batch") -> "Batch":
        return Batch(self.entries + later.entries, self.others + later.others)


class Writer:
    def __init__(self, database: WritableDatabase) -> None:
        self._database, self._log = database, EntryLog(database)

    def commit(self, batch: Batch) -> None:
        """All of the changes or none. Writing them again after a failure is safe."""
        if batch.others or self._log.needs_cleaning:
            self._write_together(batch)
        else:
            self._log.append(batch.entries)
        self._log.note_committed(batch.others)

    def _write_together(self, batch: Batch) -> None:
        with transaction(self._database):
            batch = self._unwritten(batch)
            if self._log.needs_cleaning:
                self._log.clean()
            self._log.append(batch.entries)
            _write_in_order(self._database, batch.others)

    def _unwritten(self, batch: Batch) -> Batch:
        """What of it no earlier attempt has committed. Asked first in each transaction."""
        return batch


def _write_in_order(database: Database, changes: Iterable[storage.Change | PackedDeal]) -> None:
    """Different tables' deals and checkpoints do not affect one another, so they go together."""
    deals: dict[str, PackedDeal] = {}
    checkpoints: dict[str, storage.Checkpointed] = {}

    def write_gathered() -> None:
        write_deals(database, list(deals.values()))
        run_on_rows(database, _SAVE_CHECKPOINTS, list(checkpoints.values()))
        deals.clear()
        checkpoints.clear()

    for change in changes:
        if isinstance(change, storage.Checkpointed):
            checkpoints[change.table] = change
            if len(checkpoints) == _DEALS_A_STATEMENT:
                write_gathered()
        elif isinstance(change, PackedDeal):
            if change.finished.table in deals or len(deals) == _DEALS_A_STATEMENT:
                write_gathered()
            deals[change.finished.table] = change
        else:
            write_gathered()
            if isinstance(change, storage.GuestKeySaved):
                _keep_guest_key(database, change)
            elif isinstance(change, storage.MatchFinished):
                write_match(database, change)
            else:
                statements.write(database, change)
    write_gathered()


def _keep_guest_key(database: Database, guest: storage.GuestKeySaved) -> None:
    run = database.execute
    row = (name_key(guest.name), guest.key, guest.player_id)
    # The numbers have no gaps, which a sequence would leave.
    run(
        """INSERT INTO guest_keys (name_key, key, player, rowid)
        VALUES (?, ?, ?, (SELECT coalesce(max(rowid), 0) + 1 FROM guest_keys))
        ON CONFLICT DO NOTHING""",
        row,
    )
    unused = run(
        """SELECT rowid, player FROM guest_keys
        WHERE rowid = (SELECT max(rowid) FROM guest_keys) - ?
            AND NOT EXISTS (SELECT 1 FROM players WHERE player = guest_keys.player)
            AND NOT EXISTS (SELECT 1 FROM sessions WHERE player = guest_keys.player)""",
        (GUEST_KEYS_KEPT,),
    ).fetchall()
    for rowid, player in unused:
        run("DELETE FROM guest_keys WHERE rowid = ?", (rowid,))
        run(statements.FORGET_MUTES_OF_ONE_GONE_FOR_GOOD, {"player_id": player})
