"""The order of the cards in a hand."""

import functools
from collections.abc import Iterable
from enum import StrEnum

from marias.games import PACK, Card, Rank, Suit

# In a deck of two colours, neighbours differ.
_SUITS = (Suit.CERVENE, Suit.ZELENE, Suit.KULE, Suit.ZALUDY)


class HandOrder(StrEnum):
    DESCENDING = "descending"
    ASCENDING = "ascending"
    BY_RANK = "rank"
    DEALT = "dealt"


def arranged(cards: Iterable[Card], order: HandOrder, ranks: tuple[Rank, ...]) -> tuple[Card, ...]:
    """`ranks` go from the lowest up."""
    return tuple(sorted(dict.fromkeys(cards), key=_places(order, ranks).__getitem__))


@functools.lru_cache(maxsize=64)
def _places(order: HandOrder, ranks: tuple[Rank, ...]) -> dict[Card, tuple[int, ...]]:
    def place(suit: int, rank: int) -> tuple[int, ...]:
        return {
            HandOrder.DESCENDING: (suit, -rank),
            HandOrder.ASCENDING: (suit, rank),
            HandOrder.BY_RANK: (rank, suit),
            HandOrder.DEALT: (),
        }[order]

    return {card: place(_SUITS.index(card.suit), ranks.index(card.rank)) for card in PACK}
