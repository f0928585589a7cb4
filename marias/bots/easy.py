"""The level `easy` of any game: its `normal` bot, with lapses."""

from random import Random

from marias.bots import Strategy
from marias.games import Answer, Question, View

LAPSES = 0.3


def careless(strategy: Strategy, lapses: float = LAPSES) -> Strategy:
    """Like `strategy`, but that share of its answers is picked at random. A lapse is never bold."""

    def play(view: View, question: Question, random: Random) -> Answer:
        modest = [answer for answer in question.answers if not answer.bold]
        if modest and random.random() < lapses:
            return random.choice(modest)
        return strategy(view, question, random)

    return play
