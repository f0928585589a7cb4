"""The hall's store on any SQL database: one thread commits, and another answers queries."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from marias.hall.storage import Stored
from marias.hall.thinking import OffReactor
from marias.store import daily, matches, queries, reads, seals, tournaments
from marias.store.connection import Database, WritableDatabase
from marias.store.group_commit import GroupCommit
from marias.store.writes import Batch

P = ParamSpec("P")
T = TypeVar("T")


def _on_reader(
    query: Callable[Concatenate[Database, P], T],
) -> Callable[Concatenate["SqlStore", P], Deferred[T]]:
    def method(store: "SqlStore", /, *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        return store._ask(lambda database: query(database, *args, **kwargs))

    return method


class SqlStore(GroupCommit[Batch], ABC):
    batch_type = Batch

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
        clock: IReactorTime,
        writer: OffReactor,
        writing: WritableDatabase,
        commit: Callable[[Batch], None],
        gathering: float,
    ) -> None:
        super().__init__(clock, partial(writer, commit), gathering)
        self._writer, self._writing = writer, writing

    @abstractmethod
    def load(self) -> Stored: ...

    def probe(self) -> Deferred[None]:
        return self.between_commits(lambda _: None)

    def between_commits(self, work: Callable[[WritableDatabase], T]) -> Deferred[T]:
        """Run `work` on the writer's thread and connection. Every move waits for it."""
        return self._writer(work, self._writing)

    def close(self) -> None:
        """The workers must have stopped."""
        super().close()
        self._writing.close()

    @abstractmethod
    def _ask(self, query: Callable[[Database], T]) -> Deferred[T]:
        """Run the query on the reader's thread and connection."""
