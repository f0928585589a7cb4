"""Write, then tell: a table's entries on their way from the journal, by the store, to the stage."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from marias.games import Event, Refusal, Rule, Seat, Text
from marias.hall.storage import Entry, Store, TableClosed
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.changes import Applied, ChangeMaker
from marias.hall.table.snapshot import Snapshot, line_of
from marias.protocol.replies import BadCommand

BROKEN = Rule("broken", "the table was closed because of a fault in the server")

Callback = Callable[[], None]
AfterTelling = Callable[[Applied, Snapshot, Seat | None], None]
"""Gets what was told, the scene before it, and the seat whose answer it was."""


@dataclass(slots=True)
class _Unsaved:
    outcome: Applied
    answered: Seat | None
    first: Callback | None
    then: Callback | None


class Committer:
    """A fault on the way closes this table, and no other table notices."""

    _log = Logger()

    def __init__(
        self,
        table: str,
        journal: ChangeMaker,
        store: Store,
        broadcaster: Broadcaster,
        after: AfterTelling,
    ) -> None:
        self._table, self._journal, self._store, self._broadcaster = (
            table,
            journal,
            store,
            broadcaster,
        )
        self._after_telling = after
        self._unsaved: list[_Unsaved] = []
        self.closed = False
        """Whether the table's last entry has been made, even if it is not told yet."""

    @property
    def is_behind(self) -> bool:
        return bool(self._unsaved)

    def submit(self, entry: Entry, first: Callback | None = None) -> Deferred[None]:
        """Fires once the entry has been told. `first` runs just before that."""
        return self._saved(self._enter(entry), first)

    def submit_answer(self, entry: Entry, then: Callback | None = None) -> None:
        """Calls back once the answer has been told. Moves are too many for a Deferred each."""
        self._save(_Unsaved(self._enter(entry), entry.seat, None, then))

    def close(self, explanation: Event) -> Deferred[None]:
        return self._saved(self._ending(explanation))

    def break_down(self) -> None:
        """Call this while the exception is being handled."""
        ending = self._ending_by_fault()
        if not self.closed:
            self._saved(ending)

    def stop_waiting(self) -> None:
        """Call back everyone now, although their entries are still to be saved."""
        for unsaved in list(self._unsaved):
            then, unsaved.then = unsaved.then, None
            if then is not None:
                then()

    def _enter(self, entry: Entry) -> Applied:
        try:
            return self._journal.enter(entry)
        except Refusal:
            raise
        except Exception:
            return self._ending_by_fault()

    def _ending_by_fault(self) -> Applied:
        self._log.failure("Closing table {id} after a fault", id=self._table)
        return self._ending(BadCommand(Text(BROKEN.text)))

    def _ending(self, explanation: Event) -> Applied:
        snapshot = replace(self._broadcaster.snapshot, questions={})
        return Applied([TableClosed(self._table)], [line_of(explanation)], snapshot, closes=True)

    def _saved(self, outcome: Applied, first: Callback | None = None) -> Deferred[None]:
        told: Deferred[None] = Deferred()
        self._save(_Unsaved(outcome, None, first, lambda: told.callback(None)))
        return told

    def _save(self, unsaved: _Unsaved) -> None:
        try:
            self._store.save(unsaved.outcome.changes, self._tell_oldest)
        except Exception:
            unsaved.outcome = self._ending_by_fault()
            self._store.save(unsaved.outcome.changes, self._tell_oldest)
        self.closed = unsaved.outcome.closes
        self._unsaved.append(unsaved)

    def _tell_oldest(self) -> None:
        oldest, before = self._unsaved.pop(0), self._broadcaster.snapshot
        outcome = oldest.outcome
        try:
            if oldest.first is not None:
                oldest.first()
            self._broadcaster.present(outcome.lines, outcome.snapshot, oldest.answered)
        except Exception:
            self.break_down()
        self._after_telling(outcome, before, oldest.answered)
        if outcome.closes:
            # Without this cycle, the table is freed at once.
            del self._after_telling
        if oldest.then is not None:
            oldest.then()
