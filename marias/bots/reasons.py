"""Why an expert values answers as it does. It is data without words, for a client to word."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from marias.games import Answer, Card, Question, Seat


@dataclass(frozen=True)
class Outlook:
    """What the asked seat can expect after one answer. Only `money` is always known."""

    money: float
    parts: Mapping[str, float] = field(default_factory=dict)
    """For each part of the contract, such as `sedma`, the chance that the seat's side wins it."""
    flek: float | None = None
    """The chance that the other side doubles next, while it still can."""
    points: float | None = None
    """The points that the seat's side can expect to end with, in a game with trumps."""


@dataclass(frozen=True)
class Explanation:
    outlooks: Mapping[Answer, Outlook]
    holders: Mapping[Card, Mapping[Seat, float]] = field(default_factory=dict)
    """For each unseen card, the chance that each other seat holds it. The rest is the talon's."""


Explainer = Callable[[Any, Question, Random, float], Explanation]
"""An `Advisor` that also gives its reasons. It must value all answers if there are at most two."""
