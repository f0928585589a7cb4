"""What it brings to double, to announce a sedma or a sto out of turn, or to keep quiet."""

import copy

from marias.bots.solver.encoding import Deed
from marias.bots.strong.facts import place_of, stakes_of
from marias.bots.strong.judge import Judge
from marias.bots.strong.knowledge import knowledge_of
from marias.bots.strong.offers import Offer
from marias.bots.strong.tells import turns_on
from marias.games import Answer, Question
from marias.games.marias_core.answers import Double, NameGame
from marias.games.marias_core.contract import Part
from marias.games.marias_core.view import MariasView

_WORLDS = 1200


def flek_values(judge: Judge, question: Question) -> dict[Answer, float]:
    offers = {answer: _offer(judge.view, answer) for answer in question.answers}
    return judge.values(offers, knowledge_of(judge.view, judge.hands), _WORLDS)


def _offer(view: MariasView, answer: Answer) -> Offer:
    assert view.contract is not None
    assert view.seat is not None
    contract, side = copy.deepcopy(view.contract), view.contract.side(view.seat)
    others = {place_of(view, seat) for seat in view.order if seat != view.seat}
    repliers = dict.fromkeys(Part, others)
    stakes = stakes_of(view, contract)
    for stake in contract.stakes:
        for seat, before, deed in turns_on(view, stakes, stake):
            if deed is Deed.PASSED and before.fleks == stake.fleks:
                repliers[stake.part] = repliers[stake.part] - {place_of(view, seat)}
    if isinstance(answer, Double):
        repliers |= {stake.part: others for stake in contract.double(answer.flek)}
    else:
        assert isinstance(answer, NameGame)
        contract.add_part(answer.game, side)
    return Offer(stakes_of(view, contract), side, repliers)
