"""What the arena needs of whoever sits in a seat."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from marias.bots import OpenHands
from marias.games import Answer, Event, Question, Result, Rules, Seat, View
from marias.games.game import AnyGame


class ArenaError(Exception):
    """The match cannot begin or go on. The text names the cause."""


class Player(Protocol):
    """It keeps one seat for many deals."""

    view: View
    """What the seat has heard of this deal."""

    def begin(self, seed: str) -> None:
        """A deal starts. All chance in the player's choices should follow from `seed`."""

    def hear(self, event: Event) -> None: ...

    def answer(self, question: Question, hands: OpenHands) -> Answer:
        """One of the question's answers. Only an oracle looks at `hands`."""

    def end(self, result: Result) -> None: ...


Entrant = Callable[[AnyGame, Rules, Seat], AbstractContextManager[Player]]
"""A or B: it makes a player for each seat."""
