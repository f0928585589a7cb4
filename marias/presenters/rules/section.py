"""A piece of an explanation."""

from collections.abc import Sequence
from typing import NamedTuple

from marias.client.look import Deck
from marias.games import Rank
from marias.presenters.signs import THINGS, Thing, written


class RulesSection(NamedTuple):
    heading: str
    sentences: Sequence[str]
    """They hold the signs of cards, suits and ranks. An empty one does not apply."""


def as_on_the_cards(text: str, deck: Deck) -> str:
    """The text with its signs written so that a beginner finds them on this deck's cards."""

    def words(thing: Thing) -> str:
        if not isinstance(thing, Rank):
            return written(thing, deck)
        mark = deck.mark(thing)
        return mark if mark.isdigit() else f"{deck.rank_name(thing)} ({mark})"

    return "".join(words(THINGS[char]) if char in THINGS else char for char in text)
