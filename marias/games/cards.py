"""The 32-card pack that every game uses."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from marias.games.spelling import fold


class Suit(StrEnum):
    CERVENE = "cervene"
    KULE = "kule"
    ZALUDY = "zaludy"
    ZELENE = "zelene"


class Rank(StrEnum):
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    SPODEK = "spodek"
    SVRSEK = "svrsek"
    KRAL = "kral"
    ESO = "eso"


class Card(NamedTuple):
    suit: Suit
    rank: Rank

    def __repr__(self) -> str:
        return _TEXTS[self]

    @staticmethod
    def parse(word: str) -> "Card":
        """Read `suit:rank`, in any letter case and with or without Czech diacritics."""
        try:
            return _BY_TEXT[fold(word)]
        except KeyError:
            raise ValueError(f"{word!r} is not a card") from None


PACK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)

_TEXTS = {card: f"{card.suit}:{card.rank}" for card in PACK}
_BY_TEXT = {text: card for card, text in _TEXTS.items()}
_POSITIONS = {card: position for position, card in enumerate(PACK)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards as they lie in a new pack: by suit, then from the 7 up to the eso."""
    return tuple(sorted(cards, key=_POSITIONS.__getitem__))
