"""Write, then tell.

A table exists twice. Its `TableState` is ahead of the disk: an entry is applied to it the moment it
is requested, so the next request is checked against all that came before, and nobody waits for
the disk to be refused. Its `Broadcaster` is behind the disk: it holds the `Snapshot` that the last
stored entry left, and all that a player hears or asks about comes from there.

The committer joins the two. It applies an entry, hands the changes to the store, and queues the
lines with the snapshot that they lead to. The store commits many tables' changes together, and
calls back in the order in which it got them. Each call takes the oldest item off the queue, tells
its lines and moves the broadcaster on. With the queue empty, both sides agree.

So a crash loses only entries of which nobody has heard. A restart applies the stored entries to
the last checkpoint, and arrives at or just after what the players were last told. Two rules keep
this true. Cards, moves and scores are never told from the state, which may yet be lost. And no
entry is made from the snapshot while the queue holds anything, since its question may be gone:
that is why a bot asks `is_behind` first.

A fault on the way leaves the state in doubt. The committer then closes this table, through the
same queue, and no other table notices.
"""

from collections.abc import Callable
from dataclasses import replace

from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from marias.games import Event, Refusal, Rule, Text
from marias.hall.storage import ChangeLog, TableClosed
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.changes import Applied, ChangeMaker
from marias.hall.table.entries import TableEntry
from marias.hall.table.snapshot import line_of
from marias.protocol.replies import BadCommand

BROKEN = Rule("broken", "the table was closed because of a fault in the server")

Callback = Callable[[], None]


class _Unsaved(Struct, frozen=True):
    applied: Applied
    first: Callback | None
    last: Callback | None
    told: Deferred[None]


class Committer:
    _log = Logger()

    def __init__(
        self,
        table: str,
        maker: ChangeMaker,
        store: ChangeLog,
        broadcaster: Broadcaster,
        after_telling: Callable[[Applied], None],
    ) -> None:
        self._table, self._maker, self._store = table, maker, store
        self._broadcaster, self._after_telling = broadcaster, after_telling
        self._unsaved: list[_Unsaved] = []
        self.closed = False
        """Whether the table's last entry has been made, even if it is not told yet."""

    @property
    def is_behind(self) -> bool:
        return bool(self._unsaved)

    def submit(
        self, entry: TableEntry, first: Callback | None = None, last: Callback | None = None
    ) -> Deferred[None]:
        """Fires once the entry has been told. `first` runs just before that, `last` just after."""
        try:
            applied = self._maker.enter(entry)
        except Refusal:
            raise
        except Exception:
            applied = self._ending_by_fault()
        return self._save(applied, first, last)

    def close(self, *explanation: Event) -> Deferred[None]:
        return self._save(self._ending(*explanation))

    def break_down(self) -> None:
        """Call this while the exception is being handled."""
        ending = self._ending_by_fault()
        if not self.closed:
            self._save(ending)

    def stop_waiting(self) -> None:
        """Call back everyone now, although their entries are still to be saved."""
        for unsaved in list(self._unsaved):
            if not unsaved.told.called:
                unsaved.told.callback(None)

    def _ending_by_fault(self) -> Applied:
        self._log.failure("Closing table {id} after a fault", id=self._table)
        return self._ending(BadCommand(Text(BROKEN.text)))

    def _ending(self, *explanation: Event) -> Applied:
        ending = Applied([TableClosed(self._table)], list(map(line_of, explanation)), closes=True)
        ending.snapshot = replace(self._broadcaster.snapshot, questions={})
        return ending

    def _save(
        self, applied: Applied, first: Callback | None = None, last: Callback | None = None
    ) -> Deferred[None]:
        try:
            self._store.save(applied.changes, self._tell_oldest)
        except Exception:
            applied = self._ending_by_fault()
            self._store.save(applied.changes, self._tell_oldest)
        self.closed = applied.closes
        told: Deferred[None] = Deferred()
        self._unsaved.append(_Unsaved(applied, first, last, told))
        return told

    def _tell_oldest(self) -> None:
        oldest = self._unsaved.pop(0)
        try:
            if oldest.first is not None:
                oldest.first()
            self._broadcaster.present(oldest.applied)
            if oldest.last is not None:
                oldest.last()
        except Exception:
            self.break_down()
        self._after_telling(oldest.applied)
        if not oldest.told.called:
            oldest.told.callback(None)
