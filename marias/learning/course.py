"""The lessons in their order."""

from marias.learning.exercise import Lesson
from marias.learning.lessons import points, tricks
from marias.learning.tutor import Tutor

LESSONS = (tricks.LESSON, points.LESSON)


def tutor_for(lesson: Lesson, index: int = 0) -> Tutor:
    return Tutor(lesson.title, lesson.exercises, index)
