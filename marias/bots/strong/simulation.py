"""The advisor proper. Importing this fails where the C extension could not be built."""

from collections import defaultdict
from random import Random

from marias.bots import Outlook
from marias.bots.solver import _native
from marias.bots.solver.encoding import DEALT, Draw
from marias.bots.strong.bids import bid_outlooks
from marias.bots.strong.cards import card_outlooks
from marias.bots.strong.facts import plays_of
from marias.bots.strong.knowledge import knowledge_of, scaled
from marias.games import Answer, Card, Question, Seat
from marias.games.marias_core.view import MariasView

_WORLDS = 1000


def outlooks_of(
    view: MariasView, question: Question, random: Random, effort: float, only_best: bool = False
) -> dict[Answer, Outlook]:
    if question.word == "rotate":
        return {}
    if question.word == "put":
        return card_outlooks(view, question, random, effort)
    return bid_outlooks(view, question, random, effort, only_best)


def holders_of(
    view: MariasView, question: Question, random: Random, effort: float
) -> dict[Card, dict[Seat, float]]:
    """For each card that another seat may hold, the chance that each of them does."""
    if question.word == "rotate":
        return {}
    draw = Draw(random.getrandbits(64), scaled(_WORLDS, effort))
    worlds = _native.draw_worlds(knowledge_of(view, question), draw)
    gone = {*view.hand, *(card for _, card in plays_of(view))}
    others = [seat for seat in view.order if seat != view.seat]
    holders: dict[Card, dict[Seat, float]] = defaultdict(lambda: dict.fromkeys(others, 0.0))
    for seat in others:
        place = view.order.index(seat)
        for card, bit in DEALT.bits.items():
            chance = sum(weight for world, weight in worlds if world[place] >> bit & 1)
            if chance and card not in gone:
                holders[card][seat] = min(chance, 1.0)
    return dict(holders)
