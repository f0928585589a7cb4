"""What each card is worth, on average over the worlds that the seat cannot tell apart.

Each world is played out twice over. With open hands, the solver finds what can be forced. But it
credits every player with seeing through the cards, so it never sets a trap and never expects a
defender to guess wrong. So the world is also played by habit, each player seeing only one hand.
"""

from random import Random
from typing import NamedTuple

from marias.bots import Outlook
from marias.bots.solver import _native
from marias.bots.solver.encoding import NUMBERINGS, Draw, Method
from marias.bots.strong.knowledge import knowledge_of, outlook_of, scaled
from marias.games import Answer, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.contract import Part
from marias.games.marias_core.view import MariasView


class CardSearch(NamedTuple):
    """The numbers of worlds are those at full effort. `bench/strong_bot.py` compares searches."""

    drawn: int = 1000
    blind_worlds: int = 600
    open_worlds: int = 80
    most_positions: int = 70_000
    """The solver begins no further world once it has searched so many."""
    open_share: float = 0.5
    reads_bids: bool = True
    reads_play: bool = True


SEARCH = CardSearch()
_AGAINST_A_BETL = 0.8
"""The solver's share for its defenders, who have little to fear from a trap."""


def _defends_betl(view: MariasView) -> bool:
    contract = view.contract
    return (
        contract is not None and contract.main.part is Part.BETL and contract.declarer != view.seat
    )


def card_outlooks(
    view: MariasView, question: Question, random: Random, effort: float, search: CardSearch = SEARCH
) -> dict[Answer, Outlook]:
    numbering = NUMBERINGS[view.trumps]
    cards = numbering.mask(answer.card for answer in question.answers if isinstance(answer, Put))
    knowledge = knowledge_of(view, question)._replace(
        reads_bids=search.reads_bids, reads_play=search.reads_play
    )
    draw = Draw(random.getrandbits(64), scaled(search.drawn, effort))
    method = Method(
        scaled(search.blind_worlds, effort),
        scaled(search.open_worlds, effort),
        scaled(search.most_positions, effort),
        max(search.open_share, _AGAINST_A_BETL) if _defends_betl(view) else search.open_share,
    )
    return {
        Put(numbering.cards[bit]): outlook_of(sums, may_be_doubled=False)
        for bit, sums in _native.weigh_cards(knowledge, draw, method, cards)
    }
