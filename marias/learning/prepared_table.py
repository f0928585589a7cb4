"""A prepared deal played by the real rules, and followed from the learner's seat."""

from collections.abc import Callable, Iterator

from marias.games import Event, Seat, Setup, Shuffle
from marias.learning.exercise import Situation
from marias.presenters.presentation import Presentation
from marias.protocol import table as lines
from marias.protocol.codec import answer_text, codec_of, options_of
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.text.i18n import _

OPPONENTS = ("Anna", "Karel", "Eva")
"""From the learner's left on."""


class PreparedTable:
    def __init__(self, situation: Situation) -> None:
        game, self._seat = situation.game, situation.seat
        rules = game.rules.parse(situation.rules)
        seats = tuple(map(Seat, range(rules.seats)))
        names = (_("Newcomer"), *OPPONENTS)
        self._names = {seat: names[(seat - self._seat) % len(seats)] for seat in seats}
        self._codec = codec_of(game)
        self.deal = game.deal(rules, Setup(seats, Shuffle(b""), prepared=situation.hands))
        self.presentation = Presentation(TableModel("", game.name, game, names[0], watching=False))
        self._hear(lines.RulesAre(rules.settings()))
        for seat, name in self._names.items():
            self._hear(lines.SeatTaken(seat, name, 0))
        self._hear(lines.DealBegun())
        list(self._tell())
        for move in situation.moves:
            list(self.play(move))

    def play(self, move: str) -> Iterator[Event]:
        """Make the next move, or raise `Refusal`. The learner hears each event as it is yielded."""
        assert self.deal.question is not None
        self.deal.apply(self.deal.question.seat, self._codec.parse_answer(move))
        return self._tell()

    def ask(self, is_offered: Callable[[str], object]) -> None:
        """Put the open question to the learner, with some of its answers."""
        question = self.deal.question
        assert question is not None
        assert question.seat == self._seat
        self._hear(options_of(a for a in question.answers if is_offered(answer_text(a))))
        self._hear(lines.Asked(question.word))

    def _tell(self) -> Iterator[Event]:
        for event, audience in self.deal.take_notices():
            if audience is None or self._seat in audience:
                self._hear(event)
                yield event
        if (question := self.deal.question) is not None:
            self._hear(lines.Turn(self._names[question.seat], question.word))
        elif (result := self.deal.result) is not None:
            payments = tuple((self._names[seat], paid) for seat, paid in result.payments.items())
            self._hear(lines.Paid("lesson", payments))

    def _hear(self, event: Event) -> None:
        self.presentation.hear(render(event, self._names))
