"""The signs in a presenter's texts, as a deck writes or says them."""

from collections.abc import Callable

from marias.client.look.deck import Deck
from marias.games import Card, Rank
from marias.presenters.signs import THINGS, TIE, Thing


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

    return _replaced(text.replace(TIE, " "), words)


def as_on_the_cards(text: str, deck: Deck) -> str:
    """The text with its signs written so that a beginner finds them on this deck's cards."""

    def words(thing: Thing) -> str:
        if not isinstance(thing, Rank):
            return written(thing, deck)
        mark = deck.mark(thing)
        return mark if mark.isdigit() else f"{deck.rank_name(thing)} ({mark})"

    return _replaced(text, words)


def _replaced(text: str, words: Callable[[Thing], str]) -> str:
    return "".join(words(THINGS[char]) if char in THINGS else char for char in text)


def spaced(text: str) -> str:
    """For a text that has no cards in it, and is not wrapped."""
    return text.replace(TIE, " ")
