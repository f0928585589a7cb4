"""A deal from a stacked pack, played in the words of the protocol by players named A to F."""

import json
from random import Random

import pytest

from marias.games import PACK, Card, Refusal, Seat, Setup, Shuffle
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.grammar import render

NAMES = dict(zip(map(Seat, range(6)), "ABCDEF", strict=True))
SEATS = {name: seat for seat, name in NAMES.items()}


def cards(text):
    return [Card.parse(word) for word in text.split()]


class StackedShuffle(Shuffle):
    """The first shuffle puts the given cards on top of a new pack. Later ones are real."""

    def __init__(self, top):
        super().__init__(b"")
        assert len(set(top)) == len(top), "a card is stacked twice"
        self._pack = [*top, *(card for card in PACK if card not in top)]

    def __call__(self, items):
        pack, self._pack = self._pack, None
        return pack or super().__call__(items)


class StackedDeal:
    def __init__(self, game, settings, players, top, carried=None, newcomers=""):
        self.game, self.rules = game, game.rules.parse(settings)
        seats, new = (tuple(SEATS[name] for name in names) for names in (players, newcomers))
        self.deal = game.deal(self.rules, Setup(seats, StackedShuffle(top), carried, new))
        self._told = []

    @property
    def turn(self):
        return NAMES[self.deal.question.seat]

    @property
    def options(self):
        return [answer_text(answer) for answer in self.deal.question.answers]

    @property
    def payments(self):
        return {NAMES[seat]: paid for seat, paid in self.deal.result.payments.items()}

    @property
    def carried(self):
        return json.loads(json.dumps(self.deal.result.carried))

    def play(self, moves):
        """Make moves such as `A draw, A pass`, and return the public lines that they cause."""
        before = len(self.lines())
        for move in moves.split(","):
            name, answer = move.split(maxsplit=1)
            self.deal.apply(SEATS[name], codec_of(self.game).parse_answer(answer))
        return self.lines()[before:]

    def refusal(self, move):
        with pytest.raises(Refusal) as raised:
            self.play(move)
        return raised.value.rule.code

    def join(self, name):
        return self.deal.join(SEATS[name])

    def leave(self, name):
        return self.deal.leave(SEATS[name])

    def lines(self, name=None):
        """All that a player has heard, or a spectator."""
        return [render(event, NAMES) for event in self._events(name)]

    def view(self, name=None):
        """Built anew from the events, as after a reconnect."""
        view = self.game.view(self.rules, SEATS.get(name))
        for event in self._events(name):
            view.see(event)
        return view

    def choice_of(self, strategy):
        return answer_text(strategy(self.view(self.turn), self.deal.question, Random(0)))

    def _events(self, name):
        self._told += self.deal.take_notices()
        return [event for event, to in self._told if to is None or SEATS.get(name) in to]
