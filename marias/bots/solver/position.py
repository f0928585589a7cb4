"""What the solvers are asked. Seats are counted from the forhont, and leave out a sitter."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from marias.games import Card, Seat
from marias.games.marias_core.contract import Contract
from marias.games.marias_core.rules import MariasRules


class Stakes(NamedTuple):
    """All that a deal's price depends on, besides the cards."""

    contract: Contract
    rules: MariasRules
    players: int
    leader: Seat
    """Who leads to the first trick."""
    called: Card | None = None
    """Whoever was dealt this card plays with the declarer."""
    sitters: int = 0
    """How many pay and collect like a defender without holding cards."""


class Position(NamedTuple):
    stakes: Stakes
    hands: Sequence[Collection[Card]]
    """As they were before the first lead."""
    played: Sequence[Card] = ()

    @property
    def partner(self) -> Seat | None:
        holders = (Seat(seat) for seat, hand in enumerate(self.hands) if self.stakes.called in hand)
        return next((seat for seat in holders if seat != self.stakes.contract.declarer), None)

    def share(self, seat: Seat) -> int:
        """What `seat` collects if the declarers win 1 from each defender."""
        stakes = self.stakes
        declarers = {stakes.contract.declarer, self.partner} - {None}
        payers = stakes.players + stakes.sitters - len(declarers)
        return payers // len(declarers) if seat in declarers else -1
