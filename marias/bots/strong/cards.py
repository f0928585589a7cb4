"""What each card is worth, on average over the worlds that the seat cannot tell apart.

Each world is played out twice over. With open hands, the solver finds what can be forced. But it
credits every player with seeing through the cards, so it never sets a trap and never expects a
defender to guess wrong. So the world is also played by habit, each player seeing only one hand.
"""

from random import Random
from typing import NamedTuple

from marias.bots.solver import _native
from marias.bots.solver.encoding import NUMBERINGS, Draw, Trial
from marias.bots.strong.knowledge import knowledge_of
from marias.games import Answer, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.view import MariasView


class Method(NamedTuple):
    """The numbers of worlds are those at full effort."""

    drawn: int = 800
    open_worlds: int = 100
    open_tricks: int = 7
    blind_worlds: int = 300
    blind_share: float = 0.5


METHOD = Method()


def card_values(
    view: MariasView, question: Question, random: Random, effort: float, method: Method = METHOD
) -> dict[Answer, float]:
    def scaled(worlds: int) -> int:
        return max(1, round(worlds * effort))

    numbering = NUMBERINGS[view.trumps]
    cards = numbering.mask(answer.card for answer in question.answers if isinstance(answer, Put))
    trials = (
        Trial(scaled(method.open_worlds), method.open_tricks, 1 - method.blind_share),
        Trial(scaled(method.blind_worlds), 0, method.blind_share),
    )
    draw = Draw(random.getrandbits(64), scaled(method.drawn))
    wanted = tuple(trial for trial in trials if trial.weight)
    values = _native.weigh_cards(knowledge_of(view), draw, wanted, cards)
    return {Put(numbering.cards[bit]): value for bit, value in values}
