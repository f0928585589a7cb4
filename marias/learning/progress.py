"""Which lessons a learner has finished, as a value that their device stores."""

import msgspec

from marias.learning.course import LESSONS
from marias.learning.exercise import Lesson

MAX_PROGRESS_LENGTH = 4096


class CourseProgress(msgspec.Struct, frozen=True):
    version: int = 1
    done: tuple[str, ...] = ()
    """The lessons' keys. Those of a later version's lessons are kept."""

    @classmethod
    def parse(cls, text: str) -> "CourseProgress":
        """Raises `ValueError`. Nothing stored yet is the empty text."""
        if len(text) > MAX_PROGRESS_LENGTH:
            raise ValueError(f"the progress is longer than {MAX_PROGRESS_LENGTH} characters")
        try:
            return msgspec.json.decode(text, type=cls) if text.strip() else cls()
        except msgspec.DecodeError as error:
            raise ValueError(f"the progress cannot be read: {error}") from None

    def text(self) -> str:
        return msgspec.json.encode(self).decode()

    def has_done(self, lesson: Lesson) -> bool:
        return lesson.key in self.done

    def after(self, lesson: Lesson) -> "CourseProgress":
        done = tuple(dict.fromkeys((*self.done, lesson.key)))
        return msgspec.structs.replace(self, done=done)

    def next_lesson(self) -> Lesson | None:
        """The first that is not done."""
        return next((lesson for lesson in LESSONS if not self.has_done(lesson)), None)
