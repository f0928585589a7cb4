"""Players that see one seat's view and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from marias.bots.reasons import Explainer, Explanation, Outlook
from marias.games import Answer, Card, Question, Seat, View

__all__ = [
    "Advisor",
    "Expert",
    "Explainer",
    "Explanation",
    "Hindsight",
    "OpenHands",
    "Oracle",
    "Outlook",
    "Strategy",
    "Thinker",
    "play_at_random",
]

Strategy = Callable[[Any, Question, Random], Answer]
"""Picks one of the question's answers, given the game's own kind of `View`.

It keeps nothing between calls, so it can take a seat over at any move. A stand-in's question
lacks the `bold` answers. It runs on the reactor, so it has to be quick.
"""

Thinker = Callable[[Any, Question, Random, float], Answer]
"""A slow `Strategy`, which runs off the reactor. It also takes an effort, from 0.05 to 1."""

Advisor = Callable[[Any, Question, Random, float], Mapping[Answer, float]]
"""Each answer's expected money for the asked seat, from its view alone, at the given effort.

It may leave out some answers, or all. The coach then asks again with only one or two answers. It is
slow and thread-safe, and a seed decides its result.
"""

OpenHands = Mapping[Seat, Sequence[Card]]
"""The cards that each seat really holds at this move."""

Oracle = Callable[[Any, Question, Random, OpenHands], Answer]
"""A `Strategy` that sees all cards. It is a yardstick for the arena, and never takes a seat."""

Hindsight = Callable[[Any, Question, OpenHands], Mapping[Answer, float]]
"""Each answer's money for the asked seat if all cards were open. It may leave out some, or all."""


@dataclass(frozen=True)
class Expert:
    """What a game needs for the level `strong`, for hints and for reviews."""

    think: Thinker
    advise: Advisor
    oracle: Oracle
    hindsight: Hindsight
    explain: Explainer | None = None


def play_at_random(view: View, question: Question, random: Random) -> Answer:
    return random.choice(question.answers)
