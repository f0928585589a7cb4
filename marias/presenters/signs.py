"""Cards, suits and ranks inside a text, each as one private-use character.

A sentence is worded once, and the deck of the moment decides how its cards look or sound.
"""

from collections.abc import Iterable

from marias.games import PACK, Card, Rank, Suit

Thing = Card | Suit | Rank

_ALL: tuple[Thing, ...] = (*PACK, *Suit, *Rank)
THINGS = {chr(0x10E000 + number): thing for number, thing in enumerate(_ALL)}
_SIGNS = {thing: char for char, thing in THINGS.items()}

TIE = "\N{NO-BREAK SPACE}"
"""A space at which a line is broken only if it has no other."""


def sign(thing: Thing) -> str:
    return _SIGNS[thing]


def signs(cards: Iterable[Card]) -> str:
    return " ".join(map(sign, cards))


def with_signs(line: str) -> str:
    """A line of the protocol with a sign for each card in it."""

    def shown(word: str) -> str:
        try:
            return sign(Card.parse(word))
        except ValueError:
            return word

    return " ".join(map(shown, line.split()))
