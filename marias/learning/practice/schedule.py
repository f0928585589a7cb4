"""What a device remembers of practice: the player's own mistakes, and what returns on which day.

It is stored as lines, each short enough to be a message to the server:

    mistake <puzzle>               one of the player's own
    marks <id>:<streak>:<day> …    the positions that were tried
    reviewed <deal> …              the deals that the coach has been through

Later lines add to earlier ones, so a review's findings are simply appended. A line that cannot be
read is passed over, because the rest is still worth having.
"""

import contextlib
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, Self

from marias.learning.practice.stock import shipped
from marias.protocol.puzzle import ID_LENGTH, BadPuzzle, Puzzle
from marias.protocol.replies import DealListed
from marias.text.i18n import _, ngettext

MISTAKE, MARKS, REVIEWED = "mistake", "marks", "reviewed"
COACHED_GAMES = ("voleny", "licitovany", "krizovy")
PAUSES = (1, 3, 7, 21)
"""The days after which a missed position returns, each time that it is answered rightly."""
MAX_MISTAKES, MAX_MARKS, MAX_REVIEWED = 50, 600, 60
MAX_LINES = 80
"""No schedule writes more. As many again are read from the end, where lines are appended."""
DEALS_A_SEARCH = 5

_LEARNT = len(PAUSES) + 1
_MARK = re.compile(rf"([0-9a-f]{{{ID_LENGTH}}}):([0-{_LEARNT}]):([0-9]{{1,7}})")
_DEAL = re.compile(r"[0-9a-z.]{1,80}")
_MARKS_A_LINE, _DEALS_A_LINE = 40, 10


class Mark(NamedTuple):
    streak: int
    """The right answers since it was last missed."""
    day: int
    """When it returns, as `date.toordinal` counts."""

    @property
    def is_learnt(self) -> bool:
        return self.streak == _LEARNT

    def is_due(self, today: int) -> bool:
        # A day further off than any pause was written while the device's clock was wrong.
        return not self.is_learnt and not today < self.day <= today + PAUSES[-1]


_MISSED = Mark(0, 0)


@dataclass(frozen=True)
class Schedule:
    """Each of its parts has the oldest first, and forgets that when it is full."""

    mistakes: Mapping[str, Puzzle] = field(default_factory=dict)
    """By id, like the marks. One leaves when it is learnt."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    reviewed: tuple[str, ...] = ()

    @classmethod
    def read(cls, lines: Iterable[str]) -> Self:
        mistakes, marks, reviewed = dict[str, Puzzle](), dict[str, Mark](), list[str]()
        rest = iter(lines)
        for line in (*islice(rest, MAX_LINES), *deque(rest, maxlen=MAX_LINES)):
            kind, *words = line.split() or [""]
            if kind == MISTAKE and words:
                with contextlib.suppress(BadPuzzle):
                    puzzle = Puzzle.from_word(words[0])
                    mistakes.setdefault(puzzle.id, puzzle)
            elif kind == MARKS:
                found = filter(None, map(_MARK.fullmatch, words))
                marks |= {each[1]: Mark(int(each[2]), int(each[3])) for each in found}
            elif kind == REVIEWED:
                reviewed += filter(_DEAL.fullmatch, words)
        return cls(mistakes, marks, tuple(dict.fromkeys(reviewed)))._bounded()

    def lines(self) -> list[str]:
        marks = [f"{key}:{streak}:{day}" for key, (streak, day) in self.marks.items()]
        return [
            *(f"{MISTAKE} {puzzle.word()}" for puzzle in self.mistakes.values()),
            *_in_lines(MARKS, marks, _MARKS_A_LINE),
            *_in_lines(REVIEWED, self.reviewed, _DEALS_A_LINE),
        ]

    def after(self, puzzle: Puzzle, right: bool, today: int) -> Self:
        """What is right at first sight is learnt. A right answer before its day changes nothing."""
        mark = self._mark(puzzle.id)
        if not right:
            mark = Mark(0, today)
        elif mark is None or (mark.is_due(today) and mark.streak == len(PAUSES)):
            mark = Mark(_LEARNT, 0)
        elif mark.is_due(today):
            mark = Mark(mark.streak + 1, today + PAUSES[mark.streak])
        others = {key: other for key, other in self.marks.items() if key != puzzle.id}
        return replace(self, marks={**others, puzzle.id: mark})._bounded()

    def in_turn(self, stock: Iterable[Puzzle], today: int) -> Iterator[Puzzle]:
        """Own mistakes that are due, others that are, new ones, and last what was learnt."""
        by_id = {puzzle.id: puzzle for puzzle in stock}
        yield from (self.mistakes[key] for key in reversed(self._due(self.mistakes, today)))
        marked = [key for key in self.marks if key in by_id]
        yield from (by_id[key] for key in self._due(marked, today))
        yield from (puzzle for key, puzzle in by_id.items() if key not in self.marks)
        yield from (by_id[key] for key in marked if self.marks[key].is_learnt)

    def summary(self, today: int) -> str:
        """A sentence for a menu."""
        count = len(self._due({*self.mistakes, *(puzzle.id for puzzle in shipped())}, today))
        if not count:
            return _("Find the best answer in positions from real deals.")
        return ngettext(
            "{count} missed position is due today.",
            "{count} missed positions are due today.",
            count,
        ).format(count=count)

    def to_review(self, deals: Iterable[DealListed]) -> list[str]:
        """The ids of the first few that the coach has not been through."""
        coached = (listed.deal for listed in deals if listed.game in COACHED_GAMES)
        return [deal for deal in coached if deal not in self.reviewed][:DEALS_A_SEARCH]

    def _mark(self, key: str) -> Mark | None:
        """An own mistake has been missed once already, in its deal."""
        return self.marks.get(key, _MISSED if key in self.mistakes else None)

    def _due(self, keys: Iterable[str], today: int) -> list[str]:
        return [key for key in keys if (mark := self._mark(key)) and mark.is_due(today)]

    def _bounded(self) -> Self:
        learnt = [key for key, mark in self.marks.items() if mark.is_learnt]
        open_ones = [key for key in self.mistakes if key not in learnt]
        mistakes = {key: self.mistakes[key] for key in open_ones[-MAX_MISTAKES:]}
        surplus = max(0, len(self.marks) - MAX_MARKS)
        forgotten = set(list(dict.fromkeys((*learnt, *self.marks)))[:surplus])
        marks = {key: mark for key, mark in self.marks.items() if key not in forgotten}
        return replace(self, mistakes=mistakes, marks=marks, reviewed=self.reviewed[-MAX_REVIEWED:])


def _in_lines(kind: str, words: Sequence[str], count: int) -> Iterator[str]:
    return (" ".join((kind, *words[at : at + count])) for at in range(0, len(words), count))
