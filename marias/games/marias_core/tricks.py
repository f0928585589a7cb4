"""The rank of cards, and what tricks and marriages are worth. No trumps means betl or durch."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from marias.games import PACK, Card, Rank, Seat, Suit

LAST_TRICK_POINTS = 10
ALL_TRICK_POINTS = 90
SHARP_RANKS = (Rank.TEN, Rank.ESO)

_PLAIN_ORDER = tuple(Rank)
_TRUMP_GAME_ORDER = (*(rank for rank in Rank if rank not in SHARP_RANKS), *SHARP_RANKS)
_PLAIN_STRENGTHS = {card: _PLAIN_ORDER.index(card.rank) for card in PACK}
_TRUMP_GAME_STRENGTHS = {card: _TRUMP_GAME_ORDER.index(card.rank) for card in PACK}
_POINTS = {card: 10 if card.rank in SHARP_RANKS else 0 for card in PACK}
_SPOUSES = {
    Card(suit, one): Card(suit, other)
    for suit in Suit
    for one, other in ((Rank.KRAL, Rank.SVRSEK), (Rank.SVRSEK, Rank.KRAL))
}


class Trick(NamedTuple):
    seats: tuple[Seat, ...]
    cards: tuple[Card, ...]
    winner: Seat


def strengths(trumps: Suit | None) -> dict[Card, int]:
    """Each card's rank within its suit, from 0 to 7."""
    return _PLAIN_STRENGTHS if trumps is None else _TRUMP_GAME_STRENGTHS


def winning_card(trick: Sequence[Card], trumps: Suit | None) -> Card:
    strength = strengths(trumps)
    best = trick[0]
    for card in trick[1:]:
        if strength[card] > strength[best] if card.suit is best.suit else card.suit is trumps:
            best = card
    return best


def card_points(cards: Iterable[Card]) -> int:
    return sum(map(_POINTS.__getitem__, cards))


def spouse(card: Card) -> Card | None:
    """The svršek of a král, or the král of a svršek."""
    return _SPOUSES.get(card)


def marriages_in(hand: Collection[Card]) -> list[Suit]:
    return [card.suit for card in hand if card.rank is Rank.KRAL and spouse(card) in hand]


def marriage_points(suit: Suit, trumps: Suit | None) -> int:
    return 40 if suit is trumps else 20
