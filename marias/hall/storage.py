"""What the hall needs of a store: the tables' log, the accounts and the history.

All three are changed through one `save`, so a deal's last entry, its record and the ratings that it
moves are committed together. tests/store/test_contract.py says what any store must do.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule, Seat
from marias.hall.ratings import Rated, Skill, UsualStake, after_deal
from marias.records.match import MatchRecord
from marias.records.record import DealRecord

CANNOT_SAVE = Rule("cannotSave", "the server cannot save just now, so play is paused")
STORE_DAMAGED = Rule("storeDamaged", "the server cannot read that, as its data is damaged")


class Entry(NamedTuple):
    """One thing that happened at a table. The table gives the kinds their meaning."""

    kind: str
    seat: Seat = Seat(0)
    text: str = ""


class Appended(NamedTuple):
    table: str
    number: int
    entry: Entry


class Checkpointed(NamedTuple):
    """The table's state after entry `number`, which replaces the entries up to it."""

    table: str
    number: int
    state: str


class TableClosed(NamedTuple):
    table: str


class DealsOpened(NamedTuple):
    """The sealed deals of this table, whose match has ended."""

    table: str


class DealFinished(NamedTuple):
    """A `sealed` deal stays closed until its table closes, or finishes a deal that is not.

    `private` is the table's term. The store keeps a prepared deal's record private by itself.
    """

    table: str
    record: DealRecord
    people: Mapping[str, str]
    """The player id of each person, by their name in the record. Bots are not among them."""
    sealed: bool
    private: bool
    rated: bool = False

    def rate(self, skills: Mapping[str, Skill], stakes: UsualStake) -> Rated[str]:
        """A store calls this as it commits a rated deal, with what it holds by then."""
        nets = {player: self.record.payments.get(name, 0) for name, player in self.people.items()}
        return after_deal(nets, skills, stakes)


class MatchFinished(NamedTuple):
    """A match is stored once, however often its id is saved."""

    record: MatchRecord
    people: Mapping[str, str]
    """The player id of each person, by their name in the record."""
    private: bool


class SessionSaved(NamedTuple):
    player_id: str
    name: str
    token_hash: str


class SessionEnded(NamedTuple):
    """Unless it is `revoked`, the token of a registered name still opens a new session."""

    player_id: str
    revoked: bool


class AccountSaved(NamedTuple):
    player_id: str
    name: str
    password_hash: str
    token_hash: str | None


class AccountDeleted(NamedTuple):
    player_id: str


class KeyTied(NamedTuple):
    player_id: str
    fingerprint: str


class KeysUntied(NamedTuple):
    """One SSH key of an account, or all of them."""

    player_id: str
    fingerprint: str | None = None


class GuestKeySaved(NamedTuple):
    """A device key's hash or an SSH key's fingerprint. It goes when the guest registers."""

    player_id: str
    name: str
    key: str


class MutesSaved(NamedTuple):
    """All the names that a player mutes."""

    player_id: str
    names: tuple[str, ...]


class TokenBanned(NamedTuple):
    """The ban of this name has voided the token. It is remembered until the ban is lifted."""

    token_hash: str
    name_key: str


class Sanction(NamedTuple):
    """A ban or a mute. It replaces an earlier one of the same `kind` and `subject`."""

    kind: str
    subject: str
    reason: str
    until: int | None
    """In seconds since 1970. `None` is for ever."""


class SanctionLifted(NamedTuple):
    kind: str
    subject: str


class MotdSet(NamedTuple):
    """The message of the day, which may be empty."""

    text: str


class NumbersIssued(NamedTuple):
    """The highest numbers given to a public table and to a bot."""

    tables: int = 0
    bots: int = 0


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
)


class StoredTable(NamedTuple):
    checkpoint: Checkpointed
    entries: list[Entry]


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


class StoredDeal(NamedTuple):
    record: DealRecord
    sealed: bool
    private: bool
    player_ids: frozenset[str]
    parts: Sequence[str] = ()
    """Those of the record, if they were asked for. A long deal's take too long for the reactor."""


class DealSummary(NamedTuple):
    deal: str
    ended: int
    game: str
    contract: str
    payments: dict[str, int]
    preset: str
    """Empty if the record cannot be read."""


class MatchSummary(NamedTuple):
    match: str
    ended: int
    game: str
    preset: str
    deals: int
    stake: str
    totals: dict[str, int]


class StoredMatch(NamedTuple):
    record: MatchRecord
    summary: MatchSummary
    private: bool
    player_ids: frozenset[str]


class ContractTotals(NamedTuple):
    """A player's sums for one contract, either as its declarer or not."""

    game: str
    contract: str
    declared: bool
    deals: int
    won: int
    net: int


class PlayerRating(NamedTuple):
    game: str
    name: str
    rating: int
    deals: int


class DamagedRecord(Exception):
    """A stored deal or match cannot be read."""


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


class HistoryStore(Protocol):
    def last_player_named(self, name: str) -> Deferred[str | None]:
        """The id of the last to finish a deal under this name."""

    def deals_of(
        self, player_id: str, reader_id: str, before: str | None, most: int
    ) -> Deferred[list[DealSummary]]:
        """The newest first. A private table's deal is among them only if the reader played it."""

    def deal(self, deal_id: str, in_parts: bool = False) -> Deferred[StoredDeal | None]:
        """Fails with `DamagedRecord` if the deal is there but cannot be read."""

    def matches_of(
        self, player_id: str, reader_id: str, before: str | None, most: int
    ) -> Deferred[list[MatchSummary]]:
        """In the order, and with the privacy, of `deals_of`."""

    def match(self, match_id: str) -> Deferred[StoredMatch | None]:
        """Fails with `DamagedRecord` if the match is there but cannot be read."""

    def statistics_of(self, player_id: str) -> Deferred[list[ContractTotals]]: ...

    def ratings_of(self, player_id: str) -> Deferred[list[PlayerRating]]: ...

    def leaders(self, game: str, most: int) -> Deferred[list[PlayerRating]]:
        """The best first, without those who are banned for ever."""


class Store(TableLog, AccountStore, HistoryStore, Protocol):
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
