"""The hall's store on SQLite: one thread commits, and another answers queries."""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from marias.games import Refusal
from marias.hall.storage import STORE_DAMAGED, Stored
from marias.hall.thinking import Worker
from marias.store import daily, matches, queries, reads, seals, tournaments, writes
from marias.store.group_commit import GroupCommit
from marias.store.sqlite.database import open_for_reading, open_for_writing

P = ParamSpec("P")
T = TypeVar("T")


def _on_reader(
    query: Callable[Concatenate[sqlite3.Connection, P], T],
) -> Callable[Concatenate["SqliteStore", P], Deferred[T]]:
    def method(store: "SqliteStore", /, *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        answer = store._reader(partial(query, store._reading, *args, **kwargs))
        return answer.addErrback(store._refuse_if_damaged)

    return method


class SqliteStore(GroupCommit[writes.Batch]):
    batch_type, database_error = writes.Batch, sqlite3.Error

    account = _on_reader(queries.account)
    account_with_token = _on_reader(queries.account_with_token)
    keys_of = _on_reader(reads.keys_of)
    guest_with_key = _on_reader(reads.guest_with_key)
    mutes_of = _on_reader(queries.mutes_of)

    last_player_named = _on_reader(reads.last_player_named)
    deals_of = _on_reader(reads.deals_of)
    deal = _on_reader(reads.deal)
    matches_of = _on_reader(matches.matches_of)
    match = _on_reader(matches.match)
    deals_in = _on_reader(seals.deals_in)
    statistics_of = _on_reader(queries.statistics_of)
    ratings_of = _on_reader(queries.ratings_of)
    leaders = _on_reader(queries.leaders)

    tournament = _on_reader(tournaments.tournament)
    tournaments_of = _on_reader(tournaments.tournaments_of)
    daily_standing = _on_reader(daily.standing)

    def __init__(
        self,
        folder: Path,
        clock: IReactorTime,
        writer: Worker,
        reader: Worker,
        gathering: float = 0,
    ) -> None:
        self._writer, self._reader = writer, reader
        self._writing = open_for_writing(folder)
        super().__init__(clock, partial(writer, writes.Writer(self._writing).commit), gathering)
        self._reading = open_for_reading(folder)

    def load(self) -> Stored:
        return reads.load(self._reading)

    def probe(self) -> Deferred[None]:
        return self.between_commits(lambda _: None)

    def between_commits(self, work: Callable[[sqlite3.Connection], T]) -> Deferred[T]:
        """Run `work` on the writer's thread and connection. Every move waits for it."""
        return self._writer(work, self._writing)

    def close(self) -> None:
        """The workers must have stopped."""
        super().close()
        self._reading.close()
        self._writing.close()

    def _refuse_if_damaged(self, why: Failure) -> NoReturn:
        # SQLite raises the base class itself only for a damaged file.
        if why.type is not sqlite3.DatabaseError:
            why.raiseException()
        self._log.error("The database is damaged: {cause}", cause=why.value)
        raise Refusal(STORE_DAMAGED)
