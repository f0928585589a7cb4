"""A lesson or a round of practice, run for the page. It needs no name.

The page keeps all that is worth keeping, and says it again on a new connection:

    page learn lesson <key> <step>
    page learn kept <line>      of the practice schedule, for the next `practice`; it has no reply
    page learn practice <day>
    page learn answer <answer>
    page learn onward           what the button does

The reply is `page tutor <json>` or a refusal, and a `serv pong` follows.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import asdict

from marias.frontends.web.picture import Picture, SeatRow
from marias.games.game import AnyGame
from marias.learning.course import LESSONS, tutor_for
from marias.learning.practice import MAX_LINES, Drill, NothingToPractise, Schedule
from marias.learning.tutor import Tutor, TutorDisplay

_LESSONS = {lesson.key: lesson for lesson in LESSONS}
_LINES_A_REQUEST = 4
"""Reading so many lines of a schedule is about as much work as an answer."""


class LiveTutor:
    def __init__(self, games: Mapping[str, AnyGame], spend: Callable[[], None]) -> None:
        """`spend` counts a request against the visitor's quota, or raises `Refusal`."""
        self._games, self._spend = games, spend
        self._tutor: Tutor | Drill | None = None
        self._kept: list[str] = []

    def keep(self, line: str) -> None:
        if len(self._kept) >= 2 * MAX_LINES:
            raise ValueError("the schedule is too long")
        self._kept.append(line)

    def reply(self, words: Sequence[str]) -> Picture:
        """Raises `Refusal`, and `ValueError` for what the page never sends."""
        kept, self._kept = self._kept, []
        for _ in range(1 + len(kept) // _LINES_A_REQUEST):
            self._spend()
        try:
            displays = self._displays(words, kept)
        except NothingToPractise as notice:
            return {"notice": str(notice)}
        reply: Picture = {"pictures": list(map(_picture, displays))}
        if isinstance(self._tutor, Drill) and words[0] != "onward":
            reply["schedule"] = self._tutor.schedule.lines()
        return reply

    def _displays(self, words: Sequence[str], kept: list[str]) -> list[TutorDisplay]:
        match words, self._tutor:
            case ["lesson", key, step], _ if lesson := _LESSONS.get(key):
                # An upgrade may have shortened the lesson since the page noted its step.
                is_known = 1 <= int(step) <= len(lesson.exercises)
                self._tutor = tutor_for(lesson, int(step) - 1 if is_known else 0)
            case ["practice", day], _:
                self._tutor = Drill(Schedule.read(kept), self._games, int(day))
            case ["answer", *answer], Tutor() | Drill() as tutor:
                return tutor.answer(" ".join(answer))
            case ["onward"], Tutor() | Drill() as tutor:
                return tutor.go_on()
            case _:
                raise ValueError(words)
        return [self._tutor.display()]


def _picture(display: TutorDisplay) -> Picture:
    """The table's parts, and under `tutor` the rest."""
    table, tutor = display.table, asdict(display)
    del tutor["table"]
    names = {int(plate.seat): plate.name for plate in table.plates}
    seats = [
        SeatRow(names[seat], "", None, False, False, False) if seat in names else None
        for seat in range(max(names) + 1)
    ]
    return asdict(table) | {"seats": seats, "in_deal": table.bill is None, "tutor": tutor}
