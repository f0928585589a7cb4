"""A question's answers as paths of picks, and narrowing them down to one, pick by pick."""

from collections.abc import Mapping

from marias.presenters.display import AnswerPath, Choices, Pick, Picks
from marias.presenters.presenter import AnyPresenter
from marias.protocol import table as lines
from marias.protocol.codec import answer_text
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import _


def choices_for(question: OpenQuestion, presenter: AnyPresenter) -> Choices:
    if question.word == lines.START:
        prompt = presenter.invitation() if presenter.model.view else _("Ready to play?")
        return Choices(question.word, prompt, _paths(question, presenter))
    paths, prompt = _paths(question, presenter), presenter.prompt(question)
    stems = dict.fromkeys(p.picks[:length] for p in paths for length in range(1, len(p.picks)))
    prompts = ((stem, presenter.prompt(question, stem)) for stem in stems)
    return Choices(
        question.word,
        prompt,
        paths,
        later_prompts=tuple((stem, text) for stem, text in prompts if text != prompt),
        wants_card=presenter.asks_for_card(question),
        attempts=tuple(presenter.attempts(question).items()),
        suggested=presenter.suggested(question),
    )


def _paths(question: OpenQuestion, presenter: AnyPresenter) -> tuple[AnswerPath, ...]:
    # Modest answers come first, so that a bare Enter never raises a stake.
    answers = sorted(question.answers, key=lambda answer: answer.bold)
    ways = [(answer, list(presenter.paths(answer))) for answer in answers]
    # Where two answers share a path, it belongs to the one whose natural path it is.
    owners = {path: answer for answer, own in ways for path in own}
    owners |= {own[0]: answer for answer, own in ways}
    stems = {path[:length] for path in owners for length in range(1, len(path))}
    words = {answer: (answer_text(answer), presenter.label(answer)) for answer in answers}
    return tuple(
        AnswerPath((*path, words[answer][1]) if path in stems else path, *words[answer])
        for path, answer in owners.items()
    )


class AnswerPicker:
    """Each answer lies at the end of a path, such as a jack and then the suit that it wishes."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self._answers = {path.picks: path for path in choices.paths}
        self._next: dict[Picks, dict[Pick, None]] = {}
        for path in self._answers:
            for length, pick in enumerate(path):
                self._next.setdefault(path[:length], {})[pick] = None
        self.values: Mapping[str, float] = {}
        """The coach's hint: the money that it expects of each answer that it has weighed."""
        self.picked: Picks = ()
        self._skip_formalities()
        self._start = self.picked

    @property
    def begun(self) -> bool:
        return self.picked != self._start

    @property
    def offered(self) -> list[Pick]:
        return self._after(self.picked)

    @property
    def prompt(self) -> str:
        return dict(self.choices.later_prompts).get(self.picked, self.choices.prompt)

    def answer_after(self, pick: Pick) -> AnswerPath | None:
        return self._answers.get((*self.picked, pick))

    def worth(self, pick: Pick) -> float | None:
        """The value of the best answer that this pick leads to."""
        stem = (*self.picked, pick)
        ahead = (path.answer for path in self.choices.paths if path.picks[: len(stem)] == stem)
        return max((self.values[a] for a in ahead if a in self.values), default=None)

    def allows(self, pick: Pick) -> bool:
        """Whether it can be picked next, taken back, or begun afresh with."""
        return pick in self.offered or pick in self.picked or pick in self._after(self._start)

    def pick(self, pick: Pick) -> AnswerPath | None:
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

    def _after(self, picked: Picks) -> list[Pick]:
        return list(self._next.get(picked, ()))

    def _skip_formalities(self) -> None:
        """Nobody has to press the only button, unless that would give the answer."""
        while len(offered := self.offered) == 1 and isinstance(offered[0], str):
            if self.answer_after(offered[0]) is not None:
                break
            self.picked += (offered[0],)
