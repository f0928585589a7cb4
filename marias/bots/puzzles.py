"""Which decisions make puzzles: those in which one answer is clearly best on what the seat knows.

The expert samples the hidden cards, so each of its opinions is noisy. An answer is clearly best if
it leads in every opinion, and by so much more than the lead varies that the next opinion will
agree too.
"""

import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from marias.bots import Outlook
from marias.bots.coach import Coached, Verdict, expert_of, mean_outlook
from marias.bots.coach_lines import figures_of, hand_lines
from marias.bots.decisions import decisions_of, view_after
from marias.bots.hints import explained, other_hands
from marias.games import Answer, Event, Question, Seat
from marias.games.marias_core.view import MariasView
from marias.protocol.coach import POINTS
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.grammar import render
from marias.protocol.puzzle import MAX_WORD, SEAT_NAMES, Puzzle, Topic, ValuedAnswer
from marias.records.record import DealRecord

Opinion = Mapping[Answer, Outlook]

_THE_SAME = 0.02
"""Answers that are never further apart than this are one answer."""
_TOPICS = {
    "trumf": Topic.PICK,
    "call": Topic.PICK,
    "talon": Topic.DISCARD,
    "bid": Topic.BID,
    "hold": Topic.BID,
    "vys": Topic.FLEK,
}


class Clarity(NamedTuple):
    """How clear the best answer's lead over the next has to be."""

    opinions: int
    least_lead: float
    """In money, on average."""
    deviations: float
    """In standard deviations of a single opinion's lead."""
    effort: float = 1


OF_A_MISTAKE = Clarity(opinions=6, least_lead=0.1, deviations=2)


class KnownDecision(NamedTuple):
    """All that a seat knows when it is asked."""

    plugin: Coached
    rules: tuple[str, ...]
    heard: Sequence[Event]
    question: Question
    view: MariasView

    @property
    def topic(self) -> Topic:
        view = self.view
        if self.question.word != "put" or view.contract is None:
            return _TOPICS.get(self.question.word, Topic.CONTRACT)
        if view.contract.trumps is None:
            return Topic.BETL
        return Topic.PLAY if view.seat in view.contract.declarers else Topic.DEFENCE


def puzzles_of_mistakes(
    record: DealRecord, plugin: Coached, seat: Seat, verdicts: Iterable[Verdict]
) -> Iterator[Puzzle]:
    """For those of the review's mistakes that had a clear remedy. Always the same for a record."""
    mistakes = {verdict.step for verdict in verdicts if verdict.better is not None}
    for decision in decisions_of(record, plugin.game, seat) if mistakes else ():
        if decision.step in mistakes and isinstance(view := decision.view, MariasView):
            known = KnownDecision(plugin, record.rules, decision.heard, decision.question, view)
            random = Random(f"puzzle {decision.dice().random()}")
            if puzzle := puzzle_of(known, random, OF_A_MISTAKE, decision.given):
                yield puzzle


def puzzle_of(
    decision: KnownDecision, random: Random, clarity: Clarity, given: Answer | None = None
) -> Puzzle | None:
    """`None` unless one answer is clearly best, and is not the `given` one."""
    plugin, rules, heard, question, view = decision
    expert = expert_of(plugin)
    first = explained(expert, view, question, random, clarity.effort)
    if first.outlooks.keys() != set(question.answers):
        return None
    opinions = [first.outlooks]
    while (right := _clearly_best(opinions, clarity)) and len(opinions) < clarity.opinions:
        opinions.append(explained(expert, view, question, random, clarity.effort).outlooks)
    if not right or given in right:
        return None
    outlooks = {a: mean_outlook([opinion[a] for opinion in opinions]) for a in question.answers}
    puzzle = Puzzle(
        game=plugin.game.name,
        rules=rules,
        seat=question.seat,
        heard=tuple(render(event, SEAT_NAMES) for event in heard),
        question=question.word,
        topic=decision.topic,
        answers=tuple(_valued(a, outlook, a in right) for a, outlook in outlooks.items()),
        other_hands=tuple(map(render, hand_lines(other_hands(view, question, first)))),
        given="" if given is None else answer_text(given),
    )
    return _within_a_word(puzzle)


def keeps_its_answer(puzzle: Puzzle, plugin: Coached, random: Random) -> bool:
    """Whether a fresh opinion, formed from the stored puzzle alone, prefers a right answer."""
    game, codec, seat = plugin.game, codec_of(plugin.game), Seat(puzzle.seat)
    heard = (codec.parse_event(line, SEAT_NAMES) for line in puzzle.heard)
    view = view_after(heard, game, game.rules.parse(puzzle.rules), seat)
    is_right = {codec.parse_answer(answer.text): answer.is_right for answer in puzzle.answers}
    question = Question(seat, puzzle.question, tuple(is_right))
    values = expert_of(plugin).advise(view, question, random, 1)
    return is_right[max(values, key=values.__getitem__)]


def _clearly_best(opinions: Sequence[Opinion], clarity: Clarity) -> set[Answer]:
    """Empty as soon as the opinions so far leave little hope of a clear lead."""
    first = opinions[0]
    best = max(first, key=lambda answer: first[answer].money)
    right = {
        answer
        for answer in first
        if all(abs(o[best].money - o[answer].money) <= _THE_SAME for o in opinions)
    }
    if not (wrong := first.keys() - right):
        return set()
    leads = [o[best].money - max(o[answer].money for answer in wrong) for o in opinions]
    lead = statistics.fmean(leads)
    is_last = 1 < len(leads) == clarity.opinions
    is_steady = not is_last or lead >= clarity.deviations * statistics.stdev(leads)
    return right if min(leads) > 0 and lead >= clarity.least_lead and is_steady else set()


def _valued(answer: Answer, outlook: Outlook, is_right: bool) -> ValuedAnswer:
    figures = {
        what: float(round(value, 0 if what == POINTS else 2))
        for what, value in figures_of(outlook).items()
    }
    return ValuedAnswer(answer_text(answer), round(outlook.money, 2), is_right, figures)


def _within_a_word(puzzle: Puzzle) -> Puzzle | None:
    """Where there are dozens of answers, the worst keep only their money."""
    answers = list(puzzle.answers)
    places = (at for at, a in enumerate(answers) if not a.is_right and a.text != puzzle.given)
    spare = sorted(places, key=lambda at: -answers[at].money)
    while len(puzzle.word()) > MAX_WORD:
        if not spare:
            return None
        at = spare.pop()
        answers[at] = replace(answers[at], figures={})
        puzzle = replace(puzzle, answers=tuple(answers))
    return puzzle
