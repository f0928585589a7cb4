"""The hall's store: one thread commits whatever has queued, and another answers queries."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.games import Refusal
from marias.hall.storage import (
    STORE_DAMAGED,
    AccountSaved,
    Change,
    CommitCounts,
    Stored,
    StoredDeal,
)
from marias.hall.thinking import Worker
from marias.protocol.replies import DealListed, Rating, Statistic
from marias.store.sqlite import reads, writes
from marias.store.sqlite.database import open_for_reading, open_for_writing

T = TypeVar("T")

RETRY_SECONDS = 2


class SqliteStore:
    _log = Logger()

    def __init__(
        self,
        folder: Path,
        clock: IReactorTime,
        writer: Worker,
        reader: Worker,
        gathering: float = 0,
    ) -> None:
        """When commits follow closely, each waits `gathering` seconds for more changes."""
        self._gathering = gathering
        self._clock, self._writer, self._read_on = clock, writer, reader
        self._writing = open_for_writing(folder)
        self._commit = writes.Writer(self._writing).commit
        self._reading = open_for_reading(folder)
        self._batch = writes.Batch()
        self._callbacks: list[Callable[[], object]] = []
        self._busy = self._closed = False
        self._next_write: IDelayedCall | None = None
        self.tally = CommitCounts()
        self.trouble: str | None = None
        self.on_trouble: Callable[[], None] = lambda: None

    def load(self) -> Stored:
        return reads.load(self._reading)

    def save(self, changes: Sequence[Change], then: Callable[[], object]) -> None:
        self._batch.add(changes)
        self._callbacks.append(then)
        if not self._busy:
            self._write_in(0)

    def between_commits(self, work: Callable[[sqlite3.Connection], T]) -> Deferred[T]:
        """Run `work` on the writer's thread and connection. Every move waits for it."""
        return self._writer(work, self._writing)

    def close(self) -> None:
        """The workers must have stopped. What is not committed by now was never told."""
        self._closed = True
        if self._next_write is not None and self._next_write.active():
            self._next_write.cancel()
        self._reading.close()
        self._writing.close()

    def account(self, player_id: str) -> Deferred[AccountSaved | None]:
        return self._reader(reads.account, self._reading, player_id)

    def account_with_token(self, token_hash: str) -> Deferred[AccountSaved | None]:
        return self._reader(reads.account_with_token, self._reading, token_hash)

    def keys_of(self, player_id: str) -> Deferred[tuple[str, ...]]:
        return self._reader(reads.keys_of, self._reading, player_id)

    def guest_with_key(self, name: str, key: str, preferred: str | None) -> Deferred[str | None]:
        return self._reader(reads.guest_with_key, self._reading, name, key, preferred)

    def last_player_named(self, name: str) -> Deferred[str | None]:
        return self._reader(reads.last_player_named, self._reading, name)

    def mutes_of(self, player_id: str) -> Deferred[tuple[str, ...]]:
        return self._reader(reads.mutes_of, self._reading, player_id)

    def deals_of(
        self, player_id: str, reader_id: str, before: str | None, most: int
    ) -> Deferred[list[DealListed]]:
        return self._reader(reads.deals_of, self._reading, player_id, reader_id, before, most)

    def deal(self, deal_id: str, in_parts: bool = False) -> Deferred[StoredDeal | None]:
        return self._reader(reads.deal, self._reading, deal_id, in_parts)

    def statistics_of(self, player_id: str) -> Deferred[list[Statistic | Rating]]:
        return self._reader(reads.statistics_of, self._reading, player_id)

    def leaders(self, game: str, most: int) -> Deferred[list[Rating]]:
        return self._reader(reads.leaders, self._reading, game, most)

    def _reader(self, query: Callable[..., T], *arguments: object) -> Deferred[T]:
        return self._read_on(query, *arguments).addErrback(self._refuse_if_damaged)

    def _refuse_if_damaged(self, why: Failure) -> NoReturn:
        # SQLite raises the base class itself only for a damaged file.
        if why.type is not sqlite3.DatabaseError:
            why.raiseException()
        self._log.error("The database is damaged: {cause}", cause=why.value)
        raise Refusal(STORE_DAMAGED)

    def _write_in(self, seconds: float) -> None:
        # Even with no delay, this lets the rest of the reactor's turn join the same commit.
        self._busy = True
        if not self._closed:
            self._next_write = self._clock.callLater(seconds, self._write)

    def _write(self) -> None:
        batch, self._batch = self._batch, writes.Batch()
        callbacks, self._callbacks = self._callbacks, []
        began = self._clock.seconds()
        written = self._writer(self._commit, batch)
        written.addCallbacks(
            lambda _: self._committed(batch, callbacks, began),
            lambda why: self._failed(why, batch, callbacks),
        )

    def _committed(
        self, batch: writes.Batch, callbacks: list[Callable[[], object]], began: float
    ) -> None:
        tally, is_busy = self.tally, bool(self._callbacks)
        tally.entries += len(batch.entries)
        tally.deals += batch.deals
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

    def _failed(
        self, why: Failure, batch: writes.Batch, callbacks: list[Callable[[], object]]
    ) -> None:
        self._batch, self._callbacks = batch + self._batch, callbacks + self._callbacks
        if self.trouble is None:
            if why.check(sqlite3.Error):
                self._log.error("Play is paused: the store cannot write: {cause}", cause=why.value)
                self._set_trouble(str(why.value))
            else:
                self._log.failure("Play is paused: the store cannot write", why)
                # Players read this, and the error's own words may hold a path.
                self._set_trouble("a fault in the server")
        self._write_in(RETRY_SECONDS)

    def _set_trouble(self, trouble: str | None) -> None:
        self.trouble = trouble
        self.on_trouble()
