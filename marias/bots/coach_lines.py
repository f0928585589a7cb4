"""Hints and reviews as lines of the protocol."""

from collections.abc import Iterable, Iterator
from itertools import islice

from marias.bots import Outlook
from marias.bots.coach import Expectation, Verdict
from marias.bots.hints import OtherHand, ReasonedHint
from marias.games import Answer, Text
from marias.games.marias_core.answers import PickTrump
from marias.protocol import coach, replies
from marias.protocol.coach import Figure, figure_text
from marias.protocol.codec import answer_text, options_text
from marias.protocol.table import Options

MOST_VALUES = 50
MOST_OUTLOOKS = 10


def hint_lines(advice: ReasonedHint) -> Iterator[replies.Reply]:
    # Of the cards that pick the same trumps, the best one stands for all.
    picks = {choice.answer for choice in advice.suits}
    distinct = (a for a in advice.outlooks if a in picks or not isinstance(a, PickTrump))
    for answer in islice(distinct, MOST_OUTLOOKS):
        yield from _outlook_lines(answer, advice.outlooks[answer])
    yield from hand_lines(advice.other_hands)
    best = islice(advice.outlooks.items(), MOST_VALUES)
    values = (f"{answer_text(answer)} {outlook.money:+.2f}" for answer, outlook in best)
    yield replies.Hint(Text(Options.SEPARATOR.join(values)))


def review_lines(
    verdicts: Iterable[Verdict], expected: Iterable[Expectation]
) -> Iterator[replies.Reply]:
    for step, known, hindsight in expected:
        yield coach.Expected(step, figure_text(known), figure_text(hindsight))
    for verdict in verdicts:
        if reasons := verdict.reasons:
            yield from _outlook_lines(verdict.given, reasons.given)
            if verdict.better and reasons.better:
                yield from _outlook_lines(verdict.better, reasons.better)
            yield from hand_lines(reasons.other_hands)
        answers = (verdict.given, verdict.better, verdict.hindsight_best)
        texts = options_text(answer or verdict.given for answer in answers)
        costs = figure_text(verdict.cost), figure_text(verdict.hindsight_cost)
        yield replies.Reviewed(verdict.step, *costs, Text(texts))


def figures_of(outlook: Outlook) -> dict[str, float]:
    figures = {**outlook.parts, coach.FLEK: outlook.flek, coach.POINTS: outlook.points}
    return {what: value for what, value in figures.items() if value is not None}


def _outlook_lines(answer: Answer, outlook: Outlook) -> Iterator[coach.Reason]:
    known = tuple((what, Figure(value)) for what, value in figures_of(outlook).items())
    if known:
        yield coach.Weighed(Text(answer_text(answer)))
        yield coach.OutlookIs(known)


def hand_lines(hands: Iterable[OtherHand]) -> Iterator[coach.Reason]:
    for seat, holds, lacks, likely in hands:
        if holds:
            yield coach.Holds(seat, holds)
        if lacks:
            yield coach.Lacks(seat, lacks)
        if likely:
            yield coach.LikelyHolds(seat, tuple(sorted(likely, key=lambda card: -likely[card])))
