"""The presenter of a game that brings none, which has only the words of the protocol."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping

from marias.games import Answer, Card, Event, Seat, View
from marias.games.spelling import read_integer
from marias.presenters.display import Pick, Picks
from marias.presenters.presenter import Presenter
from marias.presenters.signs import sign, with_signs
from marias.protocol import table as lines
from marias.protocol.codec import answer_text
from marias.protocol.table_model import OpenQuestion, RawEvent

_MOST_ORDERS = 6
_MOST_PICKS = 12


class GenericPresenter(Presenter[View]):
    def paths(self, answer: Answer) -> Iterable[Picks]:
        path = self._words_of(answer)
        if isinstance(answer, lines.Start) or not 0 < len(path) <= _MOST_PICKS:
            return [(self.label(answer),)]
        cards = tuple(itertools.takewhile(_is_card, path[1:]))
        if not cards:
            return [path]
        offered = self.model.question.answers if self.model.question else ()
        rivals = (other for other in offered if not answer_text(other).startswith(f"{path[0]} "))
        # If all that can be done with a card has one name, picking the card says enough.
        is_needed = any(_is_card(pick) for other in rivals for pick in self._words_of(other)[:2])
        verb = path[:1] if is_needed else ()
        orders = itertools.islice(itertools.permutations(cards), _MOST_ORDERS)
        return [(*verb, *order, *path[1 + len(cards) :]) for order in orders]

    def suggested(self, question: OpenQuestion) -> Pick | None:
        """The middle one of some numbers, unless a stake depends on them."""
        last = self._words_of(question.answers[len(question.answers) // 2])[-1:]
        at_stake = any(answer.bold for answer in question.answers)
        return last[0] if last and isinstance(last[0], int) and not at_stake else None

    def remark(self, event: Event) -> Mapping[Seat, str]:
        if isinstance(event, lines.TableEvent):
            return {}
        line = event.line if isinstance(event, RawEvent) else self.sentence(event) or ""
        name, _space, said = line.removeprefix("ginf ").partition(" ")
        seat = self.model.seat_of(name)
        return {} if seat is None else {seat: with_signs(said)}

    def _words_of(self, answer: Answer) -> Picks:
        return tuple(map(self._pick, answer_text(answer).split()))

    def _pick(self, word: str) -> Pick:
        with contextlib.suppress(ValueError):
            return read_integer(word)
        with contextlib.suppress(ValueError):
            card = Card.parse(word)
            return card if card in self.model.hand else sign(card)
        return word


def _is_card(pick: Pick) -> bool:
    return isinstance(pick, Card)
