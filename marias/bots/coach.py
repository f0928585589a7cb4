"""The review of a finished deal: what each of a seat's decisions cost."""

import statistics
from random import Random
from typing import NamedTuple, Protocol

from marias.bots import Advisor, Expert, OpenHands
from marias.games import Answer, Event, Notice, Question, Seat, View
from marias.games.game import AnyGame
from marias.wire.codec import codec_of
from marias.wire.fairness import Unfair, replay
from marias.wire.record import Action, DealRecord

SMALLEST_COST = 0.05
_LEAST_EFFORT = 0.05
_SECOND_OPINIONS = 6
_STANDARD_ERRORS = 3.365  # Student's t for six opinions: one false alarm in a hundred.


class CannotReview(Exception):
    """The game has no expert, the seat had no player, or the record cannot be replayed."""


class Coached(Protocol):
    """What the coach needs of a `GamePlugin`."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def expert(self) -> Expert | None: ...


class Verdict(NamedTuple):
    """A cost is in the game's money. It is `None` where the expert cannot value the answer."""

    step: int
    """The decision's index in `record.steps`."""
    given: Answer
    better: Answer | None
    """An answer that is clearly better on what the seat could know, if there is one."""
    cost: float | None
    hindsight_best: Answer | None
    """The best answer with all cards open, unless the given one was as good."""
    hindsight_cost: float | None


class _Decision(NamedTuple):
    step: int
    question: Question
    given: Answer
    heard: tuple[Event, ...]
    hands: OpenHands


_Judgement = tuple[Answer | None, float | None]


def review(record: DealRecord, plugin: Coached, seat: Seat, effort: float = 1.0) -> list[Verdict]:
    """A verdict on each of the seat's choices that the expert has an opinion on.

    It takes seconds, so keep it off the reactor. The same record always gets the same verdicts.
    """
    game, expert = plugin.game, plugin.expert
    if expert is None:
        raise CannotReview(f"there is no coach for {game.name}")
    verdicts = []
    for decision in _decisions(record, game, seat):
        step, question, given, heard, hands = decision
        view = game.view(game.rules.parse(record.rules), seat)
        for event in heard:
            view.see(event)
        # Seeded by nothing secret, so the hidden cards cannot reach the verdict even as noise.
        then = _judge(expert.advise, view, decision, Random(f"{step} {question}"), effort)
        values = expert.hindsight(view, question, hands)
        after: _Judgement = None, None
        if given in values:
            best = max(values, key=values.__getitem__)
            after = _priced(best, values[best] - values[given])
        if then is not None or values:
            verdicts.append(Verdict(step, given, *(then or (None, None)), *after))
    return verdicts


def _judge(
    advise: Advisor, view: View, decision: _Decision, random: Random, effort: float
) -> _Judgement | None:
    """`None` if the advisor has nothing to say about this question.

    The best of many noisy values is likely to be overrated. So the first opinion only names a
    rival, and fresh ones have to agree that it is better.
    """
    question, given = decision.question, decision.given
    values = advise(view, question, random, effort)
    if given not in values:
        return (None, None) if values else None
    rival = max(values, key=values.__getitem__)
    if values[rival] - values[given] < SMALLEST_COST:
        return None, 0.0
    gaps = []
    for _ in range(_SECOND_OPINIONS):
        values = advise(view, question, random, max(_LEAST_EFFORT, effort / 2))
        gaps.append(values[rival] - values[given] if values.keys() >= {rival, given} else 0.0)
    gap, error = statistics.fmean(gaps), statistics.stdev(gaps) / len(gaps) ** 0.5
    return _priced(rival, gap if gap > _STANDARD_ERRORS * error else 0.0)


def _priced(answer: Answer, gap: float) -> _Judgement:
    return (answer, round(gap, 2)) if gap >= SMALLEST_COST else (None, 0.0)


def _decisions(record: DealRecord, game: AnyGame, seat: Seat) -> list[_Decision]:
    if record.game != game.name:
        raise CannotReview(f"the deal is of {record.game:.40}, not of {game.name}")
    if not any(seat in names for _, names in record.named_steps()):
        raise CannotReview(f"nobody sat in seat {seat}")
    try:
        moments = replay(record, game)
    except Unfair as doubt:
        raise CannotReview(str(doubt)) from None
    decisions, heard = [], list[Notice]()
    for index, (step, question, hands, notices) in enumerate(moments):
        if step.seat == seat and step.action is Action.JOIN:
            heard = [notice for notice in heard if notice.audience is None]
        if step.seat == seat and step.action is Action.SAY and question and question.answers[1:]:
            given = codec_of(game).parse_answer(step.text)
            decisions.append(_Decision(index, question, given, tuple(e for e, _ in heard), hands))
        heard += (told for told in notices if told.audience is None or seat in told.audience)
    return decisions
