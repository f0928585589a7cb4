"""A hint, and the reasons that hints and verdicts give. All of it is data, for a client to word."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from marias.bots import Expert, Explanation, Outlook
from marias.bots.marias_core.memory import Memory
from marias.games import Answer, Card, Question, Seat, Suit, View, in_order
from marias.games.krizovy.view import KrizovyView
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.answers import PickTrump
from marias.games.marias_core.contract import Side
from marias.games.marias_core.view import MariasView

LIKELY = 0.75
SMALLEST_CHANCE, FEWEST_POINTS = 0.05, 2
"""Smaller differences between two answers are no reason."""


class OtherHand(NamedTuple):
    """What the asked seat can tell of another's cards."""

    seat: Seat
    holds: tuple[Card, ...]
    """These follow from the rules, and so does `lacks`."""
    lacks: tuple[Suit, ...]
    """Suits of which some cards are unseen, but none is in this hand."""
    likely: Mapping[Card, float]
    """Further cards that the expert puts there, each with its chance."""


class Difference(NamedTuple):
    """Something that the better of two answers changes."""

    what: str
    """A part of the contract, for the chance to win it, or `flek` or `points` as in `Outlook`."""
    better: float
    other: float


class SuitChoice(NamedTuple):
    """A suit as trumps, with the best card to pick for it."""

    suit: Suit
    answer: Answer
    outlook: Outlook


class ReasonedHint(NamedTuple):
    outlooks: Mapping[Answer, Outlook]
    """From the best answer down."""
    differences: tuple[Difference, ...]
    """Between the best answer and the next. In a choice of trumps, that is of another suit."""
    suits: tuple[SuitChoice, ...]
    """From the best down, in a choice of trumps."""
    other_hands: tuple[OtherHand, ...]


def hint(
    expert: Expert, view: View, question: Question, random: Random, effort: float = 1
) -> ReasonedHint:
    """It is as slow as the expert, so keep it off the reactor."""
    explanation = explained(expert, view, question, random, effort)
    outlooks = dict(sorted(explanation.outlooks.items(), key=lambda item: -item[1].money))
    suits: dict[Suit, SuitChoice] = {}
    distinct = []
    for answer, outlook in outlooks.items():
        if isinstance(answer, PickTrump):
            if answer.card.suit in suits:
                continue
            suits[answer.card.suit] = SuitChoice(answer.card.suit, answer, outlook)
        distinct.append(outlook)
    changes = differences(distinct[0], distinct[1]) if distinct[1:] else ()
    return ReasonedHint(
        outlooks, changes, tuple(suits.values()), other_hands(view, question, explanation)
    )


def explained(
    expert: Expert, view: View, question: Question, random: Random, effort: float
) -> Explanation:
    """An expert that gives no reasons still has its values."""
    if expert.explain is not None:
        return expert.explain(view, question, random, effort)
    values = expert.advise(view, question, random, effort)
    return Explanation({answer: Outlook(money) for answer, money in values.items()})


def differences(better: Outlook, other: Outlook) -> tuple[Difference, ...]:
    def pairs() -> Iterator[tuple[str, float | None, float | None, float]]:
        for part, chance in better.parts.items():
            yield part, chance, other.parts.get(part), SMALLEST_CHANCE
        yield "points", better.points, other.points, FEWEST_POINTS
        yield "flek", better.flek, other.flek, SMALLEST_CHANCE

    return tuple(
        Difference(what, first, second)
        for what, first, second, least in pairs()
        if first is not None and second is not None and abs(first - second) >= least
    )


class _SureMemory(Memory):
    def _known_holders(self) -> Iterator[tuple[Card, Seat]]:
        # In licitovaný a contract may be announced without its sevens.
        unproven = self.contract.announced_sevens if isinstance(self.view, LicitovanyView) else ()
        return (known for known in super()._known_holders() if known[0] not in unproven)

    def _surely_defends(self, seat: Seat) -> bool:
        if isinstance(self.view, KrizovyView):
            return self.view.sides.get(seat) is Side.DEFENCE
        return super()._surely_defends(seat)


def other_hands(view: View, question: Question, explanation: Explanation) -> tuple[OtherHand, ...]:
    """The seats of which anything is known."""
    holds: dict[Seat, tuple[Card, ...]] = {}
    lacks: dict[Seat, tuple[Suit, ...]] = {}
    if isinstance(view, MariasView) and question.word == "put":
        memory = _SureMemory(view)
        for seat, odds in memory.odds.items():
            holds[seat] = in_order(card for card, chance in odds.items() if chance == 1)
            lacks[seat] = tuple(s for s in Suit if memory.unseen[s] and not memory.length(seat, s))
    likely: dict[Seat, dict[Card, float]] = {}
    for card, chances in explanation.holders.items():
        for seat, chance in chances.items():
            if chance >= LIKELY and card not in holds.get(seat, ()):
                likely.setdefault(seat, {})[card] = chance
    hands = (
        OtherHand(seat, holds.get(seat, ()), lacks.get(seat, ()), likely.get(seat, {}))
        for seat in sorted({*holds, *likely})
    )
    return tuple(hand for hand in hands if hand.holds or hand.lacks or hand.likely)
