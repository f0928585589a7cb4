"""A match as a value: its score sheet, how far it has come, and when it ends."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from marias.games import Event, Seat
from marias.protocol import table
from marias.protocol.content import name_key
from marias.protocol.settling import Payment, as_debts
from marias.protocol.table import NOTHING, MatchEnd, MatchStage, SheetRow
from marias.protocol.terms import MatchTerms
from marias.records.record import DealRecord
from marias.records.shared import cards_held

ROWS_KEPT = 500


class Adjournment(Struct, frozen=True):
    places: dict[str, tuple[Seat, str]]
    """By player id, the seat that is kept and its player's name."""
    until: int | None = None
    """In seconds since 1970. It is `None` while the last deal is still being played."""
    awaited: frozenset[str] = frozenset()
    """The ids of those who have not come back."""


class Holding(Struct, frozen=True):
    """What one player made of their cards in a shared deal."""

    deal: str
    number: int
    name: str
    player: str
    """A bot's is empty."""
    amount: int
    cards: str
    """It is the same for all who held the same cards, at whatever table."""


class Match(Struct, frozen=True):
    """The names of the fields are stored. A table that only keeps a sheet has one that never ends.

    It is replaced, never changed, so a snapshot can share it.
    """

    id: str = ""
    begun: bool = False
    played: int = 0
    rows: tuple[SheetRow, ...] = ()
    totals: dict[str, int] = {}
    balances: dict[str, int] = {}
    """The totals as debts, which sum to zero even in a game whose scores do not."""
    people: dict[str, str] = {}
    """Player ids by name."""
    mid_round: bool = False
    dealers: frozenset[Seat] = frozenset()
    """Who has dealt in this round."""
    seconds: int = 0
    closing: MatchEnd | None = None
    """Why this is the last round."""
    least_deals: int = 1
    """A last round that is called between two rounds is still to be played."""
    adjournment: Adjournment | None = None
    ended: MatchEnd | None = None
    payments: tuple[Payment, ...] = ()
    """Found once, at the end: the search is too dear to repeat for every spectator."""
    added_seconds: int = 0
    bell: bool = False
    """Whether the match ends with the deal under way, and not with its round."""
    holdings: tuple[Holding, ...] = ()
    """Only of shared deals."""

    @property
    def is_adjourned(self) -> bool:
        return self.adjournment is not None and self.adjournment.until is not None

    @property
    def stands_still(self) -> bool:
        return self.ended is not None or self.is_adjourned

    @property
    def stage(self) -> MatchStage:
        if self.ended:
            return MatchStage.OVER
        if self.is_adjourned:
            return MatchStage.ADJOURNED
        return MatchStage.LAST_ROUND if self.closing else MatchStage.PLAYING

    @property
    def time_runs(self) -> bool:
        return self.begun and not self.closing and not self.stands_still

    def length(self, terms: MatchTerms) -> int | None:
        """In seconds, if the match is played against the clock."""
        return None if terms.minutes is None else 60 * terms.minutes + self.added_seconds

    def with_holdings(self, record: DealRecord, people: Mapping[str, str]) -> "Match":
        """Of the deal in the last row."""
        held = (
            Holding(record.id, self.played, name, people.get(name, ""), record.payments[name], key)
            for name, key in cards_held(record).items()
        )
        return replace(self, holdings=(*self.holdings, *held))

    def with_row(self, record: DealRecord, fleks: int, people: Mapping[str, str]) -> "Match":
        # A guest may come back in another letter case.
        known = {name_key(name): name for name in self.totals}
        spelt = {name: known.get(name_key(name), name) for name in (*record.payments, *people)}
        paid = {spelt[name]: amount for name, amount in record.payments.items()}
        totals = _added(self.totals, paid)
        row = SheetRow(
            self.played + 1,
            record.id,
            record.contract or NOTHING,
            ",".join(record.declarers) or NOTHING,
            fleks,
            tuple((name, (amount, totals[name])) for name, amount in paid.items()),
        )
        return replace(
            self,
            id=self.id or row.deal,
            played=row.number,
            rows=(*self.rows, row)[-ROWS_KEPT:],
            totals=totals,
            balances=_added(self.balances, as_debts(paid)),
            people=self.people | {spelt[name]: player for name, player in people.items()},
        )

    def with_dealers(self, have_dealt: Collection[Seat] | None, players: Sequence[Seat]) -> "Match":
        """`have_dealt` is the deal's `Result.have_dealt`."""
        if have_dealt is None:
            have_dealt = [seat for seat in players if seat not in self.dealers][:1]
        dealers = self.dealers.union(have_dealt)
        if dealers.issuperset(players):
            return replace(self, mid_round=False, dealers=frozenset())
        return replace(self, mid_round=True, dealers=dealers)

    def due_end(self, terms: MatchTerms, seats: Collection[Seat]) -> MatchEnd | None:
        """Why no further deal may begin."""
        if terms.purse and min(self.balances.values(), default=0) < -terms.purse:
            return MatchEnd.PURSE
        if terms.deals and self.played >= terms.deals:
            return MatchEnd.DEALS
        # The last who had to deal may have left since.
        is_even = self.bell or not self.mid_round or self.dealers.issuperset(seats)
        return self.closing if is_even and self.played >= self.least_deals else None

    def progress(self, terms: MatchTerms, seats: Collection[Seat]) -> table.MatchIs:
        deals = terms.deals or 0
        if self.ended:
            deals = self.played
        elif self.closing and self.dealers and not (self.is_adjourned or self.bell):
            deals = self.played + len(set(seats) - self.dealers)
        length = self.length(terms)
        left = None if length is None else max(0, length - self.seconds)
        return table.MatchIs(self.stage, self.played, deals, left)

    def result(self, terms: MatchTerms) -> Iterator[Event]:
        if self.ended is not None:
            yield table.MatchOver(tuple(self.totals.items()))
            for payer, payee, units in self.payments:
                yield table.Pays(payer, payee, units, terms.stake and terms.stake.times(units))
            yield table.MatchResult(self.id, self.ended)

    def awaited(self) -> Iterator[table.Awaited]:
        if (held := self.adjournment) and held.awaited:
            yield table.Awaited(tuple(n for p, (_, n) in held.places.items() if p in held.awaited))


def _added(totals: Mapping[str, int], amounts: Mapping[str, int]) -> dict[str, int]:
    return {name: totals.get(name, 0) + amounts.get(name, 0) for name in {**totals, **amounts}}
