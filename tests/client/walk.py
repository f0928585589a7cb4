"""A learner's way through a lesson, for a client to follow."""

from typing import NamedTuple

from marias.learning.course import tutor_for
from marias.learning.tutor import TutorDisplay
from tests.learning.walk import answers_of


class Stop(NamedTuple):
    display: TutorDisplay
    picks: tuple
    """What the learner picks there. Without any, they press the button."""


def stops_of(lesson):
    """Each question is answered wrongly first, where that can be done, and then rightly."""
    tutor = tutor_for(lesson)
    while True:
        right, wrong = answers_of(tutor.exercise)
        for answer in (*wrong[:1], *right[:1]):
            asked = tutor.display()
            paths = asked.table.choices.paths
            yield Stop(asked, next(path.picks for path in paths if path.answer == answer))
            if (verdict := tutor.answer(answer)[-1]).onward == "retry":
                yield Stop(verdict, ())
                tutor.go_on()
        yield Stop(tutor.display(), ())
        if tutor.finished:
            return
        tutor.go_on()
