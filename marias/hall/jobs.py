"""Slow searches as plain data, so that this process and a worker run them alike.

A job's result is lines of text. Whoever has made them, the job checks them before they are used.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol, Self, TypeVar

import msgspec

from marias.bots.coach import expectations, expert_of, review
from marias.bots.coach_lines import hint_lines, review_lines
from marias.bots.decisions import view_after
from marias.bots.hints import hint
from marias.bots.puzzles import puzzles_of_mistakes
from marias.games import Answer, Event, Question, Rules, Seat, View
from marias.plugin import GamePlugin
from marias.protocol.coach import Expected, PuzzleFound, Reason, read_values
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.commands import Level
from marias.protocol.content import MAX_SERVER_LINE
from marias.protocol.grammar import Grammar, render
from marias.protocol.replies import Hint, Reply, Reviewed
from marias.protocol.table import Options
from marias.records.record import DealRecord

T_co = TypeVar("T_co", covariant=True)

_REASONS: Grammar[Reply] = Grammar(Reason.__subclasses__())
_VALUES = Grammar([Hint])
_REVIEW: Grammar[Reply] = Grammar((*Reason.__subclasses__(), Expected, Reviewed, PuzzleFound))


class Job(Protocol[T_co]):
    def run(self, plugin: GamePlugin, effort: float) -> list[str]:
        """It is slow, and touches nothing else."""

    def read(self, plugin: GamePlugin, lines: Sequence[str]) -> T_co:
        """Raises `ValueError` or `Refusal` for lines that cannot be its result."""


class SeatKnowledge(msgspec.Struct, frozen=True):
    """All that a seat knows when it is asked. The players go by their seats' numbers."""

    rules: tuple[str, ...]
    seat: Seat
    heard: tuple[str, ...]
    question: str
    answers: tuple[str, ...]

    @classmethod
    def of(cls, rules: Rules, heard: Iterable[Event], question: Question) -> Self:
        names = _seat_numbers(rules)
        lines = tuple(render(event, names) for event in heard)
        answers = tuple(map(answer_text, question.answers))
        return cls(rules.settings(), question.seat, lines, question.word, answers)

    def unpacked(self, plugin: GamePlugin) -> tuple[View, Question]:
        game, codec = plugin.game, codec_of(plugin.game)
        rules = game.rules.parse(self.rules)
        names = _seat_numbers(rules)
        events = (codec.parse_event(line, names) for line in self.heard)
        question = Question(self.seat, self.question, tuple(map(codec.parse_answer, self.answers)))
        return view_after(events, game, rules, self.seat), question

    def require_legal(self, answers: Iterable[str]) -> None:
        if illegal := set(answers).difference(self.answers):
            raise ValueError(f"{min(illegal)!r:.60} does not answer {self.question}")


class MoveJob(msgspec.Struct, frozen=True, tag="move"):
    known: SeatKnowledge
    seed: int
    level: Level = Level.STRONG

    def run(self, plugin: GamePlugin, effort: float) -> list[str]:
        (view, question), random = self.known.unpacked(plugin), Random(self.seed)
        if self.level is Level.STRONG and plugin.expert is not None:
            return [answer_text(plugin.expert.think(view, question, random, effort))]
        return [answer_text(plugin.strategy(self.level)(view, question, random))]

    def read(self, plugin: GamePlugin, lines: Sequence[str]) -> Answer:
        (text,) = lines
        self.known.require_legal(lines)
        return codec_of(plugin.game).parse_answer(text)


class HintJob(msgspec.Struct, frozen=True, tag="hint"):
    known: SeatKnowledge
    seed: int

    def run(self, plugin: GamePlugin, effort: float) -> list[str]:
        view, question = self.known.unpacked(plugin)
        advice = hint(expert_of(plugin), view, question, Random(self.seed), effort)
        return list(map(render, hint_lines(advice)))

    def read(self, plugin: GamePlugin, lines: Sequence[str]) -> list[Reply]:
        *reasons, last = lines
        values = _VALUES.parse(last)
        self.known.require_legal(read_values(values))
        return _tellable([*map(_REASONS.parse, reasons), values])


class ReviewJob(msgspec.Struct, frozen=True, tag="review"):
    """It takes full effort, so that a deal always gets the same verdicts."""

    record: str
    seat: Seat

    def run(self, plugin: GamePlugin, effort: float) -> list[str]:
        record, seat = DealRecord.from_json(self.record), self.seat
        verdicts = review(record, plugin, seat)
        puzzles = puzzles_of_mistakes(record, plugin, seat, verdicts)
        replies = (
            *review_lines(verdicts, expectations(record, plugin, seat, verdicts)),
            *(PuzzleFound(puzzle.word()) for puzzle in puzzles),
        )
        return list(map(render, replies))

    def read(self, plugin: GamePlugin, lines: Sequence[str]) -> list[Reply]:
        replies = list(map(_REVIEW.parse, lines))
        steps = dict(enumerate(DealRecord.from_json(self.record).steps))
        for verdict in (reply for reply in replies if isinstance(reply, Reviewed)):
            given, _, _ = codec_of(plugin.game).parse_options(Options(verdict.answers))
            step = steps.get(verdict.step)
            if step is None or (step.seat, step.text) != (self.seat, answer_text(given)):
                raise ValueError(f"the seat made no such move at step {verdict.step}")
        return _tellable(replies)


def _tellable(replies: list[Reply]) -> list[Reply]:
    if any(len(render(reply).encode()) >= MAX_SERVER_LINE for reply in replies):
        raise ValueError("a line is too long for a client")
    return replies


def _seat_numbers(rules: Rules) -> dict[Seat, str]:
    return {Seat(seat): str(seat) for seat in range(rules.seats)}
