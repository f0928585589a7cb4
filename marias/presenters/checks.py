"""One battery of checks that every presenter must pass."""

import itertools
import re
from collections.abc import Iterator
from random import Random

import msgspec

from marias.games import PACK, Card, Question, Rules, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.presenters.choice import AnswerPicker
from marias.presenters.display import Choices
from marias.presenters.presentation import Presentation
from marias.protocol import table as lines
from marias.protocol.codec import answer_text, options_of
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.text.i18n import LANGUAGES, Locale, using_locale

_MOVES_SHOWN = 60
"""Of a longer deal only the sentences and the end are checked, to keep the battery quick."""
_CARDS = {str(card): card for card in PACK}
_UNWORDED = re.compile("|".join((r"\{\w*\}", r"\bNone\b", *_CARDS)))
_FOR_THE_SERVER = ("answer", "attempts", "word")


def check_presenter(game: AnyGame, rules: Rules, seed: int) -> None:
    """Show a random deal to every seat and a spectator, in each language. Raises `AssertionError`.

    Every answer can be picked, and a path leads to only one. No card lies in sight that the seat
    has not heard of. No text holds a placeholder or a card as the protocol spells it. The display
    is immutable, and can be sent as JSON. The game's plugin must have been imported.
    """
    for language in LANGUAGES:
        with using_locale(Locale(language)):
            _check_deal(game, rules, Random(f"{seed} {language}"))


def _check_deal(game: AnyGame, rules: Rules, random: Random) -> None:
    names = {Seat(n): f"Player{n}" for n in range(rules.seats)}
    viewers = {seat: _Viewer(game, rules, names, seat) for seat in (None, *names)}
    deal = game.deal(rules, Setup(tuple(names), Shuffle(random.randbytes(8))))
    for move in itertools.count():
        notices = deal.take_notices()
        for seat, viewer in viewers.items():
            viewer.hear(*(render(event, names) for event, to in notices if not to or seat in to))
            if deal.result is not None:
                paid = tuple((names[payee], n) for payee, n in deal.result.payments.items())
                viewer.hear(render(lines.Paid("deal", paid)))
            if move < _MOVES_SHOWN or deal.result is not None:
                viewer.check(deal.question)
        if (question := deal.question) is None:
            return
        modest = [answer for answer in question.answers if not answer.bold]
        answers = modest if modest and random.random() < 0.8 else question.answers
        deal.apply(question.seat, random.choice(answers))


class _Viewer:
    def __init__(
        self, game: AnyGame, rules: Rules, names: dict[Seat, str], seat: Seat | None
    ) -> None:
        self._names, self._seat = names, seat
        self._heard_of: set[Card] = set()
        me = "" if seat is None else names[seat]
        self._presentation = Presentation(TableModel("1", game.name, game, me, seat is None))
        self.hear(render(lines.RulesAre(rules.settings())))
        self.hear(*(render(lines.SeatTaken(taken, name, 0)) for taken, name in names.items()))
        self._check_parts(self._presentation.presenter.rules())
        self.check(None)
        self.hear(render(lines.DealBegun()))

    def hear(self, *told: str) -> None:
        for line in told:
            self._heard_of.update(_CARDS[word] for word in line.split() if word in _CARDS)
            if event := self._presentation.model.hear(line):
                self._check_parts(self._presentation.note(event))
                assert self._presentation.presenter.duration(event) >= 0, "a negative duration"

    def check(self, question: Question | None) -> None:
        if question is not None:
            self.hear(render(lines.Turn(self._names[question.seat], question.word)))
            if question.seat == self._seat:
                self.hear(render(options_of(question.answers)), render(lines.Asked(question.word)))
        display = self._presentation.display()
        assert display in {self._presentation.display()}, "the display changes by being made"
        msgspec.json.encode(display)
        self._check_parts(display)
        if question is not None and display.choices is not None:
            _check_paths(display.choices, question)

    def _check_parts(self, value: object) -> None:
        for part in _parts(value):
            if isinstance(part, Card):
                assert part in self._heard_of, f"the hidden card {part} is shown"
            elif isinstance(part, str):
                assert not _UNWORDED.search(part), f"{part!r} is not put into words"


def _check_paths(choices: Choices, question: Question) -> None:
    reached = set()
    for path in choices.paths:
        picker, end = AnswerPicker(choices), None
        while end is None:
            assert picker.prompt, f"nothing is asked after {picker.picked}"
            end = picker.pick(path.picks[len(picker.picked)])
        assert end == path, f"{path.picks} leads to {end.answer}, and not to {path.answer}"
        reached.add(end.answer)
    missed = set(map(answer_text, question.answers)) - reached
    assert not missed, f"no path leads to {sorted(missed)}"


def _parts(value: object) -> Iterator[object]:
    """All the cards, texts and numbers in it that are meant for a person."""
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        value = [field for name, field in fields if name not in _FOR_THE_SERVER]
    if isinstance(value, tuple | list) and not isinstance(value, Card):
        for item in value:
            yield from _parts(item)
    else:
        yield value
