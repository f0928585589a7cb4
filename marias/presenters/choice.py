"""Narrowing a question's answers down to one, pick by pick."""

from collections.abc import Mapping

from marias.games import Answer
from marias.presenters.common import Path, Pick, Wording
from marias.protocol.table_model import OpenQuestion


class AnswerPicker:
    """Each answer lies at the end of a path, such as a jack and then the suit that it wishes."""

    def __init__(self, question: OpenQuestion, wording: Wording) -> None:
        self.question = question
        # Modest answers come first, so that a bare Enter never raises a stake.
        answers = sorted(question.answers, key=lambda answer: answer.bold)
        ways = [(answer, list(wording.paths(answer))) for answer in answers]
        paths = {own[0]: answer for answer, own in ways}
        paths = {path: answer for answer, own in ways for path in own} | paths
        stems = {path[:length] for path in paths for length in range(1, len(path))}
        self._answers = {
            (*path, wording.answer(answer)) if path in stems else path: answer
            for path, answer in paths.items()
        }
        self._next: dict[Path, dict[Pick, None]] = {}
        for path in self._answers:
            for length, pick in enumerate(path):
                self._next.setdefault(path[:length], {})[pick] = None
        self.values: Mapping[Answer, float] = {}
        """The coach's hint: the money that it expects of each answer that it has weighed."""
        self.picked: Path = ()
        self._skip_formalities()
        self._start = self.picked

    @property
    def begun(self) -> bool:
        return self.picked != self._start

    @property
    def offered(self) -> list[Pick]:
        return self._after(self.picked)

    def answer_after(self, pick: Pick) -> Answer | None:
        return self._answers.get((*self.picked, pick))

    def worth(self, pick: Pick) -> float | None:
        """The value of the best answer that this pick leads to."""
        stem = (*self.picked, pick)
        ahead = (answer for path, answer in self._answers.items() if path[: len(stem)] == stem)
        return max((self.values[a] for a in ahead if a in self.values), default=None)

    def allows(self, pick: Pick) -> bool:
        """Whether it can be picked next, taken back, or begun afresh with."""
        return pick in self.offered or pick in self.picked or pick in self._after(self._start)

    def pick(self, pick: Pick) -> Answer | None:
        """Returns the answer once it is complete."""
        if pick not in self.offered:
            if pick in self.picked:
                rest = tuple(other for other in self.picked if other != pick)
                self.picked = rest if rest and self._after(rest) else self._start
                return None
            self.restart()
        answer = self.answer_after(pick)
        if answer is None and pick in self.offered:
            self.picked += (pick,)
            self._skip_formalities()
        return answer

    def restart(self) -> None:
        self.picked = self._start

    def _after(self, picked: Path) -> list[Pick]:
        return list(self._next.get(picked, ()))

    def _skip_formalities(self) -> None:
        """Nobody has to press the only button, unless that would give the answer."""
        while len(offered := self.offered) == 1 and isinstance(offered[0], str):
            if self.answer_after(offered[0]) is not None:
                break
            self.picked += (offered[0],)
