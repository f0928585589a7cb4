"""A puzzle as its player sees it: the table, the task, and what the coach says to an answer."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from marias.games import Event, Refusal, Seat, in_order
from marias.games.game import AnyGame
from marias.games.marias_core.answers import Put
from marias.games.marias_core.events import CardPlayed
from marias.learning.prepared_table import OPPONENTS
from marias.presenters import grounds as worded
from marias.presenters.display import TableDisplay
from marias.presenters.presentation import Presentation
from marias.presenters.signs import signs
from marias.protocol import table as lines
from marias.protocol.coach import Grounds, Holds, Lacks, LikelyHolds
from marias.protocol.codec import answer_text, codec_of, options_of
from marias.protocol.grammar import Grammar, render
from marias.protocol.puzzle import SEAT_NAMES, BadPuzzle, Puzzle, ValuedAnswer
from marias.protocol.table_model import TableModel
from marias.text.i18n import _

MOST_LETTERS = 240
"""As in a lesson. The reasons that weigh least are left out to keep to it."""

_OTHER_HANDS: Grammar[Holds | Lacks | LikelyHolds] = Grammar((Holds, Lacks, LikelyHolds))


class PuzzleTable:
    def __init__(self, puzzle: Puzzle, game: AnyGame, me: str) -> None:
        self._puzzle, self._seat, codec = puzzle, Seat(puzzle.seat), codec_of(game)
        count = game.rules.parse(puzzle.rules).seats
        names = (me, *(f"{name}2" if name == me else name for name in OPPONENTS))
        self._names = {Seat(seat): names[(seat - self._seat) % count] for seat in range(count)}
        self._presentation = Presentation(TableModel("", game.name, game, me, watching=False))
        self._hear(lines.RulesAre(puzzle.rules))
        for seat, name in self._names.items():
            self._hear(lines.SeatTaken(seat, name, 0))
        self._hear(lines.DealBegun())
        seating = self._presentation.written
        for line in puzzle.heard:
            self._hear(codec.parse_event(line, SEAT_NAMES))
        self.history = tuple(entry.text for entry in self._presentation.entries)[seating:]
        self._hear(lines.Turn(self._names[self._seat], puzzle.question))
        self._hear(options_of(codec.parse_answer(answer.text) for answer in puzzle.answers))
        self._hear(lines.Asked(puzzle.question))
        self._presenter = self._presentation.presenter
        self._grounds = Grounds(
            {answer.text: answer.figures for answer in puzzle.answers},
            list(map(_OTHER_HANDS.parse, puzzle.other_hands)),
        )

    def display(self) -> TableDisplay:
        shown = self._presentation.display()
        choices = shown.choices and replace(shown.choices, suggested=None, attempts=())
        return replace(shown, choices=choices, waiting="", progress="", offers=())

    def task(self) -> str:
        """With what a player at the table would remember."""
        sentences = [_("Find the best answer.")]
        if self._puzzle.given:
            sentences.insert(0, _("This is from one of your deals."))
        if gone := [card for trick in self._presenter.view.tricks for card in trick.cards]:
            sentences.append(_("Already played: {cards}.").format(cards=signs(in_order(gone))))
        voids = Grounds(hands=[known for known in self._grounds.hands if isinstance(known, Lacks)])
        return _fitted([*sentences, *worded.other_hands(self._presenter, voids)])

    def comment(self, given: ValuedAnswer) -> str:
        """What a wrong answer costs and why, or what the right one gains."""
        puzzle = self._puzzle
        if given.is_right:
            as_played = (answer for answer in puzzle.answers if answer.text == puzzle.given)
            better, other = given, next(as_played, puzzle.runner_up)
            opening, verdict, named = _("Right!"), _("Better by {cost} than: {answer}."), other
        else:
            better, other = puzzle.best, given
            opening = _("You chose: {answer}").format(answer=self._label(given)) + "."
            verdict, named = _("Better by {cost}: {answer}."), better
        cost = worded.estimate(better.money - other.money, signed=False)
        return _fitted(
            [
                f"{opening} {verdict.format(cost=cost, answer=self._label(named))}",
                *worded.contrast(self._presenter, self._grounds, better.text, other.text),
                *worded.other_hands(self._presenter, self._grounds),
            ]
        )

    def take(self, given: ValuedAnswer) -> None:
        """Close the question. A card is laid on the table, but what follows is not known."""
        self._hear(lines.Turn("-", self._puzzle.question))
        if isinstance(answer := self._presentation.model.parse_answer(given.text), Put):
            self._hear(CardPlayed(self._seat, answer.card))

    def _label(self, answer: ValuedAnswer) -> str:
        return self._presenter.label(self._presentation.model.parse_answer(answer.text))

    def _hear(self, event: Event) -> None:
        self._presentation.hear(render(event, self._names))


def check(puzzle: Puzzle, games: Mapping[str, AnyGame]) -> None:
    """Raises `BadPuzzle` unless it can be shown and answered."""
    if (game := games.get(puzzle.game)) is None:
        raise BadPuzzle(f"the game {puzzle.game} is not installed")
    try:
        texts = [answer.text for answer in puzzle.answers]
        if texts != [answer_text(codec_of(game).parse_answer(text)) for text in texts]:
            raise BadPuzzle("an answer is misspelt")
        table = PuzzleTable(puzzle, game, "player")
        choices = table.display().choices
        if choices is None or {path.answer for path in choices.paths} != set(texts):
            raise BadPuzzle("its answers cannot be given")
        table.task()
        for answer in puzzle.answers:
            table.comment(answer)
        table.take(puzzle.best)
        table.display()
    except (Refusal, BadPuzzle) as error:
        raise BadPuzzle(str(error)) from None
    except Exception:  # Views and presenters trust their events, and these may come from anywhere.
        raise BadPuzzle("its lines make no deal") from None


def _fitted(sentences: Iterable[str]) -> str:
    text, *others = sentences
    for sentence in others:
        if len(text) + len(sentence) < MOST_LETTERS:
            text += f" {sentence}"
    return text
