"""What a device remembers of the course and of practice."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from marias.client.settings.files import lock, write_atomically
from marias.learning.exercise import Lesson
from marias.learning.practice import Schedule
from marias.learning.progress import CourseProgress
from marias.protocol.content import brief, printable
from marias.text.i18n import _
from marias.text.textfile import decoded

T = TypeVar("T")

MAX_FILE_BYTES = 200_000


class LearningStore:
    """Without a folder it lasts as long as the client does."""

    def __init__(self, folder: Path | None = None) -> None:
        self._course = _Stored(
            folder and folder / "course.json", CourseProgress.parse, CourseProgress.text
        )
        self._practice = _Stored(folder and folder / "practice.txt", _schedule_from, _text_of)
        self._reported: set[str] = set()

    def progress(self) -> CourseProgress:
        return self._course.read()

    def schedule(self) -> Schedule:
        return self._practice.read()

    def finish(self, lesson: Lesson) -> None:
        self._course.change(lambda progress: progress.after(lesson))

    def add_to_practice(self, lines: Sequence[str]) -> int:
        """Takes lines of a schedule. Returns how many of the player's own mistakes are new."""
        known = self.schedule().mistakes.keys()
        after = self._practice.change(lambda old: Schedule.read([*old.lines(), *lines]))
        return len(after.mistakes.keys() - known)

    def new_faults(self) -> list[str]:
        """Why a file cannot be read or written. Each reason is given only once."""
        faults = (self._course.fault, self._practice.fault)
        new = [fault for fault in faults if fault and fault not in self._reported]
        self._reported.update(new)
        return new


class _Stored(Generic[T]):
    """A change is made to what the file holds at that moment, so two clients lose nothing.

    After a fault the value lives on in memory, and the file is left for its owner to mend.
    """

    def __init__(
        self, path: Path | None, parse: Callable[[str], T], text_of: Callable[[T], str]
    ) -> None:
        self._path, self._parse, self._text_of = path, parse, text_of
        self._value = parse("")
        self.fault = ""

    def read(self) -> T:
        if self._path and not self.fault:
            try:
                self._value = self._parse(_text_in(self._path))
            except (OSError, ValueError, RecursionError) as error:
                self._blame(error)
        return self._value

    def change(self, change: Callable[[T], T]) -> T:
        if (path := self._path) and not self.fault:
            try:
                with lock(path.with_name(f".{path.name}.lock"), wait=True):
                    changed = change(self.read())
                    if not self.fault:
                        write_atomically(path, self._text_of(changed) + "\n")
                self._value = changed
                return changed
            except OSError as error:
                self._blame(error)
        self._value = change(self._value)
        return self._value

    def _blame(self, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) else error
        fault = _(
            "Your progress in {file} cannot be used or saved: {cause}. The file is left as it is, "
            "and what you do now is remembered only until you quit."
        )
        self.fault = printable(fault.format(file=self._path, cause=brief(str(cause))))


def _text_in(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        return ""
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(_("it is longer than {count} bytes").format(count=MAX_FILE_BYTES))
    return decoded(data)


def _schedule_from(text: str) -> Schedule:
    """A schedule passes over what it cannot read, which the next save would then destroy."""
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        if line.strip() and Schedule.read([line]) == Schedule():
            raise ValueError(_("line {number} makes no sense").format(number=number))
    return Schedule.read(filter(str.strip, lines))


def _text_of(schedule: Schedule) -> str:
    return "\n".join(schedule.lines())
