"""A lesson or a round of practice whose outcome is kept, and the game that follows the course."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from marias.client.connection.table_request import SOLO_TERMS, TableRequest
from marias.client.environment import ClientEnvironment
from marias.games.voleny import VOLENY
from marias.learning.course import LESSONS, tutor_for
from marias.learning.exercise import Lesson
from marias.learning.practice import Drill
from marias.learning.practice.schedule import COACHED_GAMES
from marias.learning.progress import CourseProgress
from marias.learning.tutor import Tutor, TutorDisplay
from marias.protocol.commands import Level
from marias.protocol.puzzle import Puzzle
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_, _

FIRST_GAME = N_("A real game, with the guide")
FIRST_GAME_SUMMARY = N_("Play volený against two easy bots, with advice on every move.")
FIRST_GAME_SERVER = "guided"
"""It has a server of its own, so that it displaces no other unfinished game."""
JUDGEMENTS = {"right": N_("Right"), "wrong": N_("Not quite"), "forbidden": N_("Not allowed")}


class Study(NamedTuple):
    teacher: Tutor | Drill
    keep: Callable[[], object]

    def display(self) -> TutorDisplay:
        return self.teacher.display()

    def answer(self, text: str) -> list[TutorDisplay]:
        displays = self.teacher.answer(text)
        self.keep()
        return displays

    def go_on(self) -> list[TutorDisplay]:
        displays = self.teacher.go_on()
        if self.teacher.finished:
            self.keep()
        return displays


def study_lesson(environment: ClientEnvironment, lesson: Lesson) -> Study:
    def keep() -> None:
        if tutor.finished:
            environment.learning.finish(lesson)

    tutor = tutor_for(lesson)
    return Study(tutor, keep)


def study_positions(
    environment: ClientEnvironment, stock: Sequence[Puzzle] | None = None, game: str | None = None
) -> Study:
    """Raises `NothingToPractise`."""
    store = environment.learning
    drill = Drill(store.schedule(), environment.games, _today(), stock=stock, game=game)
    return Study(drill, lambda: store.add_to_practice(drill.schedule.lines()))


def practice_summary(environment: ClientEnvironment) -> str:
    return environment.learning.schedule().summary(_today())


def course_heading(progress: CourseProgress) -> str:
    done = sum(map(progress.has_done, LESSONS))
    return _("Learn Mariáš: {done} of {count} lessons done").format(done=done, count=len(LESSONS))


def lesson_after(lesson: Lesson) -> Lesson | None:
    return next(iter(LESSONS[LESSONS.index(lesson) + 1 :]), None)


def lesson_title(lesson: Lesson) -> str:
    return _("Lesson {number}: {title}").format(
        number=LESSONS.index(lesson) + 1, title=_(lesson.title)
    )


def step_text(display: TutorDisplay) -> str:
    return _("Step {step} of {steps}").format(step=display.step, steps=display.steps)


def verdict_of(display: TutorDisplay) -> tuple[str, str]:
    """The judgement in a word or two, and the text without it if it begins with the same."""
    word = _(JUDGEMENTS[display.judgement]) if display.judgement else ""
    return word, re.sub(rf"^{re.escape(word)}[.!] ", "", display.text)


def first_game(environment: ClientEnvironment) -> TableRequest:
    request = TableRequest.of(VOLENY, (), environment.terms.parse(SOLO_TERMS))
    return request._replace(bots=Level.EASY)


def admits_guide(model: TableModel) -> bool:
    """Its advice is a kind of hint."""
    is_marias = model.game_name in COACHED_GAMES
    return is_marias and not model.watching and model.terms.get("hints") == "yes"


def _today() -> int:
    return date.today().toordinal()
