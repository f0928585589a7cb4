"""Cards, suits and ranks inside a text, each as one private-use character.

A sentence is worded once, and the deck of the moment decides how its cards look or sound.
"""

from collections.abc import Iterable

from marias.client.look import Deck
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


def written(thing: Thing, deck: Deck) -> str:
    """For the eye, such as `K♥` or `♥ hearts`."""
    if isinstance(thing, Card):
        return deck.short(thing)
    if isinstance(thing, Rank):
        return deck.rank_name(thing)
    name = deck.suit_name(thing)
    return name if deck.ascii else f"{deck.suits[thing].sign} {name}"


def spelled(text: str, deck: Deck) -> str:
    """The text with every sign in full words, for a screen reader or a pipe."""

    def words(thing: Thing) -> str:
        if isinstance(thing, Card):
            return deck.spelled(thing)
        return deck.rank_name(thing) if isinstance(thing, Rank) else deck.suit_name(thing)

    untied = text.replace(TIE, " ")
    return "".join(words(THINGS[char]) if char in THINGS else char for char in untied)
