"""A deal whose course is written top to bottom, as a generator that stops at each question."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from marias.games import Answer, Deal, Question, Result, Rule, Seat

A = TypeVar("A", bound=Answer)
T = TypeVar("T")

Script = Generator[Question, Answer, T]
Objection = Callable[[Answer], Rule | None]


def no_objection(answer: Answer) -> None:
    return None


class ScriptedDeal(Deal):
    def run(self, script: Script[Result]) -> None:
        self._script = script
        self.question = next(script)

    def ask(
        self, seat: Seat, word: str, answers: Iterable[A], objection: Objection = no_objection
    ) -> Script[A]:
        """Wait for one of `answers`. `objection` only explains why another is not among them."""
        self._objection = objection
        return (yield Question(seat, word, tuple(answers)))  # type: ignore[return-value]

    def ask_among(
        self, seat: Seat, word: str, candidates: Iterable[A], objection: Objection
    ) -> Script[A]:
        """Wait for one of the `candidates` to which there is no objection."""
        return self.ask(seat, word, (c for c in candidates if objection(c) is None), objection)

    def advance(self, answer: Answer) -> None:
        try:
            self.question = self._script.send(answer)
        except StopIteration as end:
            # The last objection refers to the deal, and would keep it alive in a cycle.
            self._objection = no_objection
            self.finish(end.value)

    def objection(self, answer: Answer) -> Rule | None:
        return self._objection(answer)
