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
    """The numbers of worlds are those at full effort. `bench/strong_cards.py` compares methods."""

    drawn: int = 800
    open_worlds: int = 100
    most_positions: int = 110_000
    """The solver begins no further world once it has searched so many."""
    blind_worlds: int = 300
    blind_share: float = 0.25
    reads_bids: bool = True
    reads_play: bool = True


METHOD = Method()


def card_values(
    view: MariasView, question: Question, random: Random, effort: float, method: Method = METHOD
) -> dict[Answer, float]:
    def scaled(work: int) -> int:
        return max(1, round(work * effort))

    numbering = NUMBERINGS[view.trumps]
    cards = numbering.mask(answer.card for answer in question.answers if isinstance(answer, Put))
    tricks, share = len(view.hand), method.blind_share
    trials = (
        Trial(scaled(method.open_worlds), tricks, scaled(method.most_positions), 1 - share),
        Trial(scaled(method.blind_worlds), 0, 0, share),
    )
    draw = Draw(random.getrandbits(64), scaled(method.drawn))
    wanted = tuple(trial for trial in trials if trial.weight)
    knowledge = knowledge_of(view)._replace(reads_play=method.reads_play)
    if not method.reads_bids:
        knowledge = knowledge._replace(tells=())
    values = _native.weigh_cards(knowledge, draw, wanted, cards)
    return {Put(numbering.cards[bit]): value for bit, value in values}
