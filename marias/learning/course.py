"""The lessons in their order."""

from marias.learning.exercise import Lesson
from marias.learning.glossary import TERMS
from marias.learning.lessons import (
    auction,
    defending,
    fleks,
    higher_games,
    partner,
    points,
    sedma,
    sto,
    tricks,
    trumps,
)
from marias.learning.tutor import Tutor

LESSONS = (
    tricks.LESSON,
    points.LESSON,
    trumps.LESSON,
    defending.LESSON,
    fleks.LESSON,
    sedma.LESSON,
    sto.LESSON,
    higher_games.LESSON,
    auction.LESSON,
    partner.LESSON,
)


def tutor_for(lesson: Lesson, index: int = 0) -> Tutor:
    """It begins with the exercise at `index`."""
    earlier = LESSONS[: LESSONS.index(lesson)]
    taught = {key for each in earlier for exercise in each.exercises for key in exercise.explains}
    return Tutor(lesson.title, lesson.exercises, {term.key for term in TERMS} - taught, index)
