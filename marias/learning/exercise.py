"""What a lesson or a practice position is made of."""

from collections.abc import Callable
from typing import NamedTuple

from marias.games import Seat
from marias.games.game import AnyGame
from marias.games.state import Hands
from marias.presenters.presenter import AnyPresenter

Wording = str | Callable[[AnyPresenter], str]
"""An English text with the fields of `notation.py`, or what words one before the answer is made."""


class Situation(NamedTuple):
    """A prepared deal after some moves. Seat 0 is the forhont."""

    game: AnyGame
    hands: Hands
    seat: Seat
    """The learner's."""
    moves: tuple[str, ...] = ()
    """Everyone's answers from the cut on, as they stand after `game`."""
    rules: tuple[str, ...] = ()


class Reaction(NamedTuple):
    """What the teacher makes of some answers."""

    answers: tuple[str, ...]
    """Each stands for the answers that have all its words. A suit's name stands for its cards."""
    right: bool
    text: Wording
    then: tuple[str, ...] = ()
    """The moves that show what comes of it."""

    def covers(self, answer: str) -> bool:
        words = {*answer.split(), *(word.partition(":")[0] for word in answer.split())}
        return any(words.issuperset(pattern.split()) for pattern in self.answers)


class Exercise(NamedTuple):
    situation: Situation
    text: Wording
    reactions: tuple[Reaction, ...] = ()
    """The first that covers a legal answer counts, and an answer that none covers is not offered.

    An exercise without any is only read.
    """
    forbidden: tuple[Reaction, ...] = ()
    """To cards that the rules forbid. With any, those cards are offered like the others."""
    explains: tuple[str, ...] = ()
    """The keys of the glossary's terms that the text introduces."""

    def reaction_to(self, answer: str) -> Reaction | None:
        return next((reaction for reaction in self.reactions if reaction.covers(answer)), None)


class Lesson(NamedTuple):
    key: str
    """What progress is stored under. It never changes."""
    title: str
    """In English, like the summary. Pass both to `_`."""
    summary: str
    exercises: tuple[Exercise, ...]
