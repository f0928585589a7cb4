"""Sets of cards as integers: a byte for each suit, in which a stronger card has a higher bit."""

from collections.abc import Iterable

from marias.games import PACK, Card, Suit
from marias.games.marias_core.tricks import strengths

ALL = (1 << len(PACK)) - 1
SUITS = {suit: 0xFF << 8 * at for at, suit in enumerate(Suit)}
SUIT_OF = {1 << at: 0xFF << at // 8 * 8 for at in range(len(PACK))}
"""For each card, all cards of its suit."""
ABOVE = {card: suit & -(card << 1) for card, suit in SUIT_OF.items()}
"""For each card, the stronger cards of its suit."""


class Masks:
    """The bits of the cards in a game with these trumps."""

    def __init__(self, trumps: Suit | None) -> None:
        self.trumps = SUITS[trumps] if trumps else 0
        strength = strengths(trumps)
        self.bit = {card: (SUITS[card.suit] & -SUITS[card.suit]) << strength[card] for card in PACK}

    def of(self, cards: Iterable[Card]) -> int:
        return sum(map(self.bit.__getitem__, cards))

    def beats(self, card: int, best: int) -> bool:
        return bool(card & ABOVE[best] or (card & self.trumps and not best & self.trumps))

    def ruled_out(self, card: int, led: int, best: int) -> int:
        """What its player cannot hold, if `card` may follow the suit `led` and its `best` card."""
        lacking = 0 if card & led else (led | self.trumps) & ~SUIT_OF[card]
        return lacking | ABOVE[best] if best & ABOVE[card] else lacking


MASKS = {trumps: Masks(trumps) for trumps in (*Suit, None)}


def singly(cards: int) -> list[int]:
    """The cards one by one, each suit from the weakest up."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found
