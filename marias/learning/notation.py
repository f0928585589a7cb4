"""A short way to write the lessons' cards and moves.

A card is the initial of hearts, bells, acorns or leaves, and then one of `789XUOKA`: `hX` is the
ten of hearts. Texts name a card as `{hX}` and a suit as `{hearts}`.
"""

from marias.games import Card, Rank, Suit
from marias.games.state import Hands
from marias.learning.exercise import Reaction, Situation
from marias.presenters.signs import Thing, sign

_SUITS = dict(zip(("hearts", "bells", "acorns", "leaves"), Suit, strict=True))
_RANKS = dict(zip("789XUOKA", Rank, strict=True))
_CARDS = {
    name[0] + letter: Card(suit, rank)
    for name, suit in _SUITS.items()
    for letter, rank in _RANKS.items()
}
_THINGS: dict[str, Thing] = {**_CARDS, **_SUITS}
FIELDS = {name: sign(thing) for name, thing in _THINGS.items()}

ANY_OTHER = ""


def hands(*each: str) -> Hands:
    return tuple(tuple(_CARDS[word] for word in hand.split()) for hand in each)


def moves(text: str) -> tuple[str, ...]:
    """Answers between commas. Cards with no word before them are played one by one."""
    answers: list[str] = []
    for part in filter(None, map(str.split, text.split(","))):
        played = [f"put {word}" for word in part] if part[0] in _CARDS else [" ".join(part)]
        answers += map(_in_full, played)
    return tuple(answers)


def after(situation: Situation, more: str) -> Situation:
    return situation._replace(moves=situation.moves + moves(more))


def right(answers: str, text: str, then: str = "") -> Reaction:
    """`answers` are the patterns of `Reaction.answers`, between commas."""
    return Reaction(tuple(map(_in_full, answers.split(","))), True, text, moves(then))


def wrong(answers: str, text: str, then: str = "") -> Reaction:
    return right(answers, text, then)._replace(right=False)


def _in_full(answer: str) -> str:
    return " ".join(str(_THINGS.get(word, word)) for word in answer.split())
