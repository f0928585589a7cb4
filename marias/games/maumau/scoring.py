"""Who wins a deal of Mau-Mau, and what it pays."""

from collections.abc import Iterable, Mapping, Sequence

from marias.games import Card, Rank, Seat

_PIPS = dict(zip(Rank, (7, 8, 9, 10, 20, 3, 4, 11), strict=True))

Hands = Mapping[Seat, Sequence[Card]]


def pips(cards: Iterable[Card]) -> int:
    return sum(_PIPS[card.rank] for card in cards)


class FinishingOrder:
    """The places taken so far, and what leavers have paid in for the winner."""

    def __init__(self, by_pips: bool) -> None:
        self.by_pips = by_pips
        self.places: dict[Seat, int] = {}
        """Of those who are out of cards and still at the table, the best first."""
        self._taken = 0
        self._prize = 0 if by_pips else 1

    def place(self, seat: Seat) -> int:
        self._taken += 1
        self.places[seat] = self._taken
        return self._taken

    def release(self, seat: Seat, hand: Sequence[Card]) -> int:
        """Settle with a leaver. One who has already won takes the prize as it stands."""
        if self.places.pop(seat, None) == 1:
            prize, self._prize = self._prize, 0
            return prize
        owed = self._owed(hand)
        self._prize += owed
        return -owed

    def winners(self, hands: Hands) -> tuple[Seat, ...]:
        """The best placed, or with nobody out, all who hold the fewest cards."""
        if self.places:
            return (next(iter(self.places)),)
        fewest = min(map(len, hands.values()), default=0)
        return tuple(seat for seat in sorted(hands) if len(hands[seat]) == fewest)

    def payments(self, hands: Hands) -> dict[Seat, int]:
        winners = self.winners(hands)
        paid = {seat: -self._owed(hand) for seat, hand in hands.items() if seat not in winners}
        prize = self._prize - sum(paid.values())
        for index, seat in enumerate(winners):
            share, odd = divmod(prize, len(winners))
            paid[seat] = share + (index < odd) if self.by_pips else prize
        return paid

    def _owed(self, hand: Sequence[Card]) -> int:
        return pips(hand) if self.by_pips else 0
