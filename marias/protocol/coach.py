"""The coach's reasons on the wire, and reading its replies back into values.

Reasons stand before the `coach values` or `coach verdict` that they explain, so a client that
does not know them still finds the end of the reply. docs/bot-authors/protocol.md describes each.
"""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from marias.games import Card, Suit, Text
from marias.protocol.replies import Hint, Reply, Reviewed
from marias.protocol.table import Options

NOTHING = "-"
FLEK, POINTS = "flek", "points"
_LARGEST_FIGURE = 10**9


class Figure(float):
    """An estimate, which travels with two decimals."""

    @classmethod
    def parse(cls, word: str) -> Self:
        if not abs(figure := cls(word)) < _LARGEST_FIGURE:
            raise ValueError(f"{word!r} is out of range")
        return figure

    def __str__(self) -> str:
        return f"{self:z.2f}"


class Reason(Reply):
    pass


class Weighed(Reason, form="coach answer {answer}"):
    """The `coach outlook` that follows is about this answer."""

    answer: Text


class OutlookIs(Reason, form="coach outlook {figures}"):
    """The chance to win each part of the contract, that of a `flek`, and the side's `points`."""

    figures: tuple[tuple[str, Figure], ...]


class Holds(Reason, form="coach holds {seat} {cards}"):
    seat: int
    cards: tuple[Card, ...]


class Lacks(Reason, form="coach lacks {seat} {suits}"):
    seat: int
    suits: tuple[Suit, ...]


class LikelyHolds(Reason, form="coach likely {seat} {cards}"):
    """The likeliest card first."""

    seat: int
    cards: tuple[Card, ...]


class Expected(Reply, form="coach expected {step} {known} {hindsight}"):
    """The money after a step, on what the player knew and with all cards open."""

    step: int
    known: str
    hindsight: str


class PuzzleFound(Reply, form="coach puzzle {word}"):
    """A clear mistake of the reviewed deal, as `Puzzle.word` writes it."""

    word: str


class NoRetry(Reply, form="coach noRetry"):
    """`coach retry` would be refused for the deal under review."""


COACH_REPLIES = (*Reason.__subclasses__(), Expected, PuzzleFound, NoRetry)


@dataclass
class Grounds:
    """The reasons for one hint or verdict."""

    outlooks: dict[str, dict[str, float]] = field(default_factory=dict)
    """The figures of each answer, by its text."""
    hands: list[Holds | Lacks | LikelyHolds] = field(default_factory=list)


class Comparison(NamedTuple):
    best: str
    cost: float | None
    """What the given answer lost against it. `None` where the coach cannot tell."""


class JudgedMove(NamedTuple):
    step: int
    given: str
    then: Comparison
    """On what the player could know. Only this makes a mistake."""
    in_hindsight: Comparison
    grounds: Grounds


def figure_text(figure: float | None) -> str:
    return NOTHING if figure is None else str(Figure(figure))


def read_figure(word: str) -> float | None:
    with contextlib.suppress(ValueError):
        return float(Figure.parse(word))
    return None


def read_values(hint: Hint) -> dict[str, float]:
    """The expected money by each answer's text, the best first."""
    parts = (part.rpartition(" ") for part in (hint.values or "").split(Options.SEPARATOR))
    return {text: money for text, _, word in parts if (money := read_figure(word)) is not None}


def read_grounds(reasons: Iterable[Reason]) -> Grounds:
    grounds, answer = Grounds(), ""
    for reason in reasons:
        match reason:
            case Weighed():
                answer = reason.answer
            case OutlookIs(figures):
                grounds.outlooks[answer] = dict(figures)
            case Holds() | Lacks() | LikelyHolds():
                grounds.hands.append(reason)
    return grounds


def read_verdicts(replies: Iterable[Reply]) -> list[JudgedMove]:
    """In the order of the deal."""
    moves, reasons = {}, list[Reason]()
    for reply in replies:
        if isinstance(reply, Reason):
            reasons.append(reply)
        elif isinstance(reply, Reviewed):
            grounds, reasons = read_grounds(reasons), []
            with contextlib.suppress(ValueError):
                given, better, best = reply.answers.split(Options.SEPARATOR)
                then = Comparison(better, read_figure(reply.cost))
                in_hindsight = Comparison(best, read_figure(reply.hindsight_cost))
                moves[reply.step] = JudgedMove(reply.step, given, then, in_hindsight, grounds)
    return [moves[step] for step in sorted(moves)]
