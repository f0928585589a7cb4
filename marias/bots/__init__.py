"""Players that see one seat's view and nothing else."""

from collections.abc import Callable
from random import Random
from typing import Any

from marias.games import Answer, Question, View

Strategy = Callable[[Any, Question, Random], Answer]
"""Picks one of the question's answers, given the game's own kind of `View`.

It keeps nothing between calls, so it can take a seat over at any move. A stand-in's question
lacks the `bold` answers. It runs on the reactor, so it has to be quick.
"""


def play_at_random(view: View, question: Question, random: Random) -> Answer:
    return random.choice(question.answers)
