"""Picking trumps from the first packet of cards."""

from collections.abc import Collection

from marias.games import Card, Rank, Suit
from marias.games.marias_core.tricks import marriages_in, spouse, strengths

_CARD, _MARRIAGE = 10, 10
_EXTRA = {Rank.ESO: 3, Rank.TEN: 4, Rank.KRAL: 3, Rank.SVRSEK: 3, Rank.SEVEN: 3}


def appeal(packet: Collection[Card], suit: Suit) -> int:
    """Length comes first. Then come the cards that may score, make a marriage or a sedma."""
    cards = sum(_CARD + _EXTRA.get(card.rank, 0) for card in packet if card.suit is suit)
    return cards + _MARRIAGE * (suit in marriages_in(packet))


def trump_card(packet: Collection[Card]) -> Card:
    """The card of the best suit that gives the least away when it is shown."""

    def telling(card: Card) -> tuple[bool, int]:
        return card.rank is Rank.SEVEN or spouse(card) in packet, strengths(card.suit)[card]

    trumps = max(reversed(Suit), key=lambda suit: appeal(packet, suit))
    return min((card for card in packet if card.suit is trumps), key=telling)
