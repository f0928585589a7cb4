"""Finished deals and matches, and the statistics and ratings that follow from them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from twisted.internet.defer import Deferred

from marias.hall.ratings import Rated, Skill, UsualStake, after_deal
from marias.hall.storage.seals import GroupedDeal, Seal
from marias.records.match import MatchRecord
from marias.records.record import DealRecord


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
    seal: Seal | None = None
    """A deal that has one is never rated, as a rating would give its result away."""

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
    seal: Seal | None = None


class StoredDeal(NamedTuple):
    record: DealRecord
    sealed: bool
    private: bool
    """It is not so to a reader who played the same cards at another table of its group."""
    player_ids: frozenset[str]
    parts: Sequence[str] = ()
    """Those of the record, if they were asked for. A long deal's take too long for the reactor."""
    withheld: bool = False
    """Whether its group's seal keeps it from the reader."""
    open_early: bool = False
    """Whether the reader may see it while the seal still keeps it from others."""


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
    withheld: bool = False
    """Whether its group's seal keeps it from the reader."""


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


class HistoryStore(Protocol):
    def last_player_named(self, name: str) -> Deferred[str | None]:
        """The id of the last to finish a deal under this name."""

    def deals_of(
        self, player_id: str, reader_id: str, before: str | None, most: int
    ) -> Deferred[list[DealSummary]]:
        """The newest first. A private table's deal is among them only if the reader played it,
        and none is that a seal keeps from the reader."""

    def deal(
        self, deal_id: str, in_parts: bool = False, reader_id: str = ""
    ) -> Deferred[StoredDeal | None]:
        """Fails with `DamagedRecord` if the deal is there but cannot be read."""

    def matches_of(
        self, player_id: str, reader_id: str, before: str | None, most: int
    ) -> Deferred[list[MatchSummary]]:
        """In the order, and with the privacy, of `deals_of`."""

    def match(self, match_id: str, reader_id: str = "") -> Deferred[StoredMatch | None]:
        """Fails with `DamagedRecord` if the match is there but cannot be read."""

    def deals_in(self, group: str) -> Deferred[list[GroupedDeal]]:
        """In the order in which they ended. There are none until the group is opened."""

    def statistics_of(self, player_id: str) -> Deferred[list[ContractTotals]]: ...

    def ratings_of(self, player_id: str) -> Deferred[list[PlayerRating]]: ...

    def leaders(self, game: str, most: int) -> Deferred[list[PlayerRating]]:
        """The best first, without those who are banned for ever."""
