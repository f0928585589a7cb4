"""The store as a whole: every change that it takes, and what it gives back at a start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.storage.daily import DailyPlayed, DailyStore, DayBegun, DayBotPlayed, StoredDay
from marias.hall.storage.finished import DealFinished, DealsOpened, HistoryStore, MatchFinished
from marias.hall.storage.players import (
    AccountDeleted,
    AccountSaved,
    GuestKeySaved,
    KeysUntied,
    KeyTied,
    MotdSet,
    MutesSaved,
    Sanction,
    SanctionLifted,
    SessionEnded,
    SessionSaved,
    TokenBanned,
)
from marias.hall.storage.seals import GroupOpened
from marias.hall.storage.tables import (
    Appended,
    Checkpointed,
    NumbersIssued,
    StoredTable,
    TableClosed,
)
from marias.hall.storage.tournaments import (
    TournamentDeleted,
    TournamentFinished,
    TournamentParts,
    TournamentPartSaved,
    TournamentStore,
)

CANNOT_SAVE = Rule("cannotSave", "the server cannot save just now, so play is paused")
CANNOT_READ = Rule("cannotRead", "the server cannot reach its data just now")
STORE_DAMAGED = Rule("storeDamaged", "the server cannot read that, as its data is damaged")


Change = (
    Appended
    | Checkpointed
    | TableClosed
    | DealFinished
    | DealsOpened
    | MatchFinished
    | SessionSaved
    | SessionEnded
    | AccountSaved
    | AccountDeleted
    | KeyTied
    | KeysUntied
    | GuestKeySaved
    | MutesSaved
    | TokenBanned
    | Sanction
    | SanctionLifted
    | MotdSet
    | NumbersIssued
    | GroupOpened
    | TournamentPartSaved
    | TournamentFinished
    | TournamentDeleted
    | DayBegun
    | DayBotPlayed
    | DailyPlayed
)


class Stored(NamedTuple):
    """All that a start-up needs. Finished deals are not among it."""

    tables: list[StoredTable]
    sessions: list[SessionSaved]
    mutes: dict[str, tuple[str, ...]]
    """Of the players in `sessions`, by their ids."""
    registered_names: dict[str, str]
    """By player id."""
    sanctions: list[Sanction]
    banned_tokens: list[TokenBanned]
    motd: str
    issued: NumbersIssued
    tournaments: dict[str, TournamentParts]
    """Those that are not finished, by id."""
    days: list[StoredDay]
    """Those whose group is not opened, the oldest first."""


@dataclass
class CommitCounts:
    """What has been committed since the start."""

    entries: int = 0
    deals: int = 0
    commits: int = 0
    commit_seconds: float = 0.0


class ChangeLog(Protocol):
    trouble: str | None
    """Why the last write failed, for as long as writing fails."""

    def save(self, changes: Sequence[Change], then: Callable[[], object]) -> None:
        """Commit the changes together, then call back. Calls keep their order, and never fail:
        after a failed write the store sets `trouble` and keeps trying. Only a deal whose record
        is not plain data raises, at once."""


class TableLog(ChangeLog, Protocol):
    def load(self) -> Stored:
        """The tables in play, and who may come back to them. It blocks."""


class AccountStore(ChangeLog, Protocol):
    def account(self, player_id: str) -> Deferred[AccountSaved | None]: ...

    def account_with_token(self, token_hash: str) -> Deferred[AccountSaved | None]: ...

    def keys_of(self, player_id: str) -> Deferred[tuple[str, ...]]: ...

    def guest_with_key(self, name: str, key: str, preferred: str | None) -> Deferred[str | None]:
        """The id of the first guest who had this name and key, or `preferred` if that one had."""

    def mutes_of(self, player_id: str) -> Deferred[tuple[str, ...]]: ...


class Store(TableLog, AccountStore, HistoryStore, TournamentStore, DailyStore, Protocol):
    tally: CommitCounts
    on_trouble: Callable[[], None]
    """Called whenever `trouble` changes."""

    def probe(self) -> Deferred[None]:
        """Fires once the writer is free. A disk that hangs raises no error, but shows here."""


def saved(store: ChangeLog, *changes: Change) -> Deferred[None]:
    """Fires once the changes, and all before them, are committed."""
    done: Deferred[None] = Deferred()
    store.save(changes, lambda: done.callback(None))
    return done


def check_saving(store: ChangeLog) -> None:
    if store.trouble is not None:
        raise Refusal(CANNOT_SAVE, store.trouble)
