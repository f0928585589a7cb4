"""Saving for any database: whatever has queued is committed at once, and retried until it is."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, Self, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.clock import Timer
from marias.hall.storage import Change, CommitCounts

RETRY_SECONDS = 2

Callbacks = list[Callable[[], object]]


class PendingChanges(Protocol):
    def add(self, changes: Iterable[Change]) -> object: ...
    def count_into(self, tally: CommitCounts) -> None: ...
    def __add__(self, later: Self) -> Self: ...


B = TypeVar("B", bound=PendingChanges)


class GroupCommit(Generic[B]):
    batch_type: type[B]
    database_error: type[Exception]
    _log = Logger()

    def __init__(
        self, clock: IReactorTime, commit: Callable[[B], Deferred[None]], gathering: float
    ) -> None:
        """When commits follow closely, each waits `gathering` seconds for more changes."""
        self._clock, self._commit, self._gathering = clock, commit, gathering
        self._batch = self.batch_type()
        self._callbacks: Callbacks = []
        self._busy = self._closed = False
        self._next_write = Timer(clock, self._write)
        self.tally = CommitCounts()
        self.trouble: str | None = None
        self.on_trouble: Callable[[], None] = lambda: None

    def save(self, changes: Sequence[Change], then: Callable[[], object]) -> None:
        self._batch.add(changes)
        self._callbacks.append(then)
        if not self._busy:
            self._write_in(0)

    def close(self) -> None:
        """What is not committed by now was never told."""
        self._closed = True
        self._next_write.stop()

    def _write_in(self, seconds: float) -> None:
        # Even with no delay, this lets the rest of the reactor's turn join the same commit.
        self._busy = True
        if not self._closed:
            self._next_write.start(seconds)

    def _write(self) -> None:
        batch, self._batch = self._batch, self.batch_type()
        callbacks, self._callbacks = self._callbacks, []
        began = self._clock.seconds()
        written = self._commit(batch)
        written.addCallbacks(
            lambda _: self._committed(batch, callbacks, began),
            lambda why: self._failed(why, batch, callbacks),
        )

    def _committed(self, batch: B, callbacks: Callbacks, began: float) -> None:
        tally, is_busy = self.tally, bool(self._callbacks)
        batch.count_into(tally)
        tally.commits += 1
        tally.commit_seconds += self._clock.seconds() - began
        if self.trouble is not None:
            self._log.info("The store is writing again")
            self._set_trouble(None)
        for callback in callbacks:
            try:
                callback()
            except Exception:
                self._log.failure("A fault while telling a saved change")
        self._busy = False
        if self._callbacks:
            self._write_in(self._gathering if is_busy else 0)

    def _failed(self, why: Failure, batch: B, callbacks: Callbacks) -> None:
        self._batch, self._callbacks = batch + self._batch, callbacks + self._callbacks
        if self.trouble is None:
            if isinstance(why.value, self.database_error):
                self._log.error("Play is paused: the store cannot write: {cause}", cause=why.value)
                self._set_trouble(self._cause_for_players(why.value))
            else:
                self._log.failure("Play is paused: the store cannot write", why)
                # Players read this, and the error's own words may hold a path.
                self._set_trouble("a fault in the server")
        self._write_in(RETRY_SECONDS)

    def _cause_for_players(self, error: BaseException) -> str:
        """Of a `database_error`."""
        return str(error)

    def _set_trouble(self, trouble: str | None) -> None:
        self.trouble = trouble
        self.on_trouble()
