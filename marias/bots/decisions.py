"""A seat's decisions in a finished deal, each with what the seat knew then."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from marias.bots import OpenHands
from marias.games import Answer, Event, Notice, Question, Rules, Seat, View
from marias.games.game import AnyGame
from marias.protocol.codec import codec_of
from marias.records.fairness import Unfair, replay
from marias.records.record import Action, DealRecord


class CannotReview(Exception):
    """The game has no expert, the seat had no player, or the record cannot be replayed."""


class Decision(NamedTuple):
    step: int
    question: Question
    given: Answer
    view: View
    hands: OpenHands
    chosen: bool
    """Whether the player had a choice, and made it in person."""
    heard: tuple[Event, ...]
    """What the view is made of."""

    def dice(self) -> Random:
        # Seeded by nothing secret, so the hidden cards cannot reach the verdict even as noise.
        return Random(f"{self.step} {self.question}")

    def narrowed(self, *rivals: Answer) -> Question:
        """An expert skips answers that look hopeless, but not when it is asked about no others."""
        answers = tuple(a for a in self.question.answers if a == self.given or a in rivals)
        return self.question._replace(answers=answers)


def decisions_of(record: DealRecord, game: AnyGame, seat: Seat) -> list[Decision]:
    if record.game != game.name:
        raise CannotReview(f"the deal is of {record.game:.40}, not of {game.name}")
    if not any(seat in names for _, names in record.named_steps()):
        raise CannotReview(f"nobody sat in seat {seat}")
    try:
        moments = replay(record, game)
    except Unfair as doubt:
        raise CannotReview(str(doubt)) from None
    decisions, heard, rules = [], list[Notice](), game.rules.parse(record.rules)
    for index, (step, question, hands, notices) in enumerate(moments):
        if step.seat == seat and step.action is Action.JOIN:
            heard = [notice for notice in heard if notice.audience is None]
        if step.seat == seat and step.action is Action.SAY and question is not None:
            given = codec_of(game).parse_answer(step.text)
            events = tuple(notice.event for notice in heard)
            view = view_after(events, game, rules, seat)
            chosen = len(question.answers) > 1 and not step.stand_in
            decisions.append(Decision(index, question, given, view, hands, chosen, events))
        heard += (told for told in notices if told.audience is None or seat in told.audience)
    return decisions


def view_after(events: Iterable[Event], game: AnyGame, rules: Rules, seat: Seat) -> View:
    view = game.view(rules, seat)
    for event in events:
        view.see(event)
    return view
