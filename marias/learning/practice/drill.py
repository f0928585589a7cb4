"""A round of practice. A screen drives it just as it drives a lesson's `Tutor`."""

from collections.abc import Iterable, Mapping
from itertools import islice

from msgspec.structs import replace

from marias.games import Refusal
from marias.games.game import AnyGame
from marias.games.refusal import NOT_AN_ANSWER
from marias.learning.practice.puzzle_table import PuzzleTable, check
from marias.learning.practice.schedule import Schedule
from marias.learning.practice.stock import shipped
from marias.learning.tutor import TutorDisplay
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.puzzle import BadPuzzle, Puzzle, Topic, ValuedAnswer
from marias.text.i18n import N_, _

POSITIONS_A_DRILL = 10
POSITIONS_BETWEEN = 3
"""So many others come before a missed one returns."""
MOST_TRIES = 3

_MOST_CHECKED = 2 * POSITIONS_A_DRILL
"""It bounds the work that a browser's faulty positions can make for the server."""
_TITLES = {
    Topic.PICK: N_("Practice: choosing trumps"),
    Topic.DISCARD: N_("Practice: the talon"),
    Topic.BID: N_("Practice: the auction"),
    Topic.CONTRACT: N_("Practice: the contract"),
    Topic.FLEK: N_("Practice: fleks"),
    Topic.PLAY: N_("Practice: playing the cards"),
    Topic.DEFENCE: N_("Practice: defence"),
    Topic.BETL: N_("Practice: betl and durch"),
}


class NothingToPractise(Exception):
    """Every position waits for a later day, or is of another game. The text is for the player."""


class Drill:
    """Store its `schedule` after each answer."""

    def __init__(
        self,
        schedule: Schedule,
        games: Mapping[str, AnyGame],
        today: int,
        me: str = "",
        stock: Iterable[Puzzle] | None = None,
        game: str | None = None,
    ) -> None:
        """`today` is as `date.toordinal` counts. Raises `NothingToPractise`."""
        self.schedule, self._games, self._today, self._me = schedule, games, today, me
        in_turn = schedule.in_turn(shipped() if stock is None else stock, today)
        wanted = (each for each in in_turn if each.game in games and game in (None, each.game))
        fit = filter(self._can_show, islice(wanted, _MOST_CHECKED))
        self._puzzles = list(islice(fit, POSITIONS_A_DRILL))
        if not self._puzzles:
            raise NothingToPractise(_("There is nothing more to practise today."))
        self._index = 0
        self._given: ValuedAnswer | None = None
        self._first_tries: dict[str, bool] = {}

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzles[self._index]

    @property
    def finished(self) -> bool:
        return self._given is not None and self._index + 1 == len(self._puzzles)

    def display(self) -> TutorDisplay:
        """In the language of the moment."""
        puzzle, given = self.puzzle, self._given
        table = PuzzleTable(puzzle, self._games[puzzle.game], self._me or _("Newcomer"))
        place = _(_TITLES[puzzle.topic]), self._index + 1, len(self._puzzles)
        if given is None:
            return TutorDisplay(*place, table.display(), table.task(), said=table.history)
        comment = table.comment(given)
        table.take(given)
        judged = TutorDisplay(
            *place, table.display(), comment, "right" if given.is_right else "wrong"
        )
        if not self.finished:
            return replace(judged, onward="next", button=_("Next"))
        return replace(
            judged, text=f"{comment} {self._score()}", onward="finish", button=_("Finish")
        )

    def answer(self, text: str) -> list[TutorDisplay]:
        """Raises `Refusal` for what is not on offer. While nothing is asked, it is ignored."""
        if self._given is None:
            puzzle = self.puzzle
            text = answer_text(codec_of(self._games[puzzle.game]).parse_answer(text))
            if (given := next((a for a in puzzle.answers if a.text == text), None)) is None:
                raise Refusal(NOT_AN_ANSWER)
            self._given = given
            self.schedule = self.schedule.after(puzzle, given.is_right, self._today)
            self._first_tries.setdefault(puzzle.id, given.is_right)
            if not given.is_right and self._puzzles.count(puzzle) < MOST_TRIES:
                self._puzzles.insert(self._index + 1 + POSITIONS_BETWEEN, puzzle)
        return [self.display()]

    def go_on(self) -> list[TutorDisplay]:
        if self._given is not None and not self.finished:
            self._index, self._given = self._index + 1, None
        return [self.display()]

    def _score(self) -> str:
        return _("Right at the first try: {right} of {count}.").format(
            right=sum(self._first_tries.values()), count=len(self._first_tries)
        )

    def _can_show(self, puzzle: Puzzle) -> bool:
        try:
            check(puzzle, self._games)
        except BadPuzzle:
            return False
        return True
