"""What each answer before the first lead is worth: picks, discards, bids, contracts and fleks.

A net names the few answers worth a close look. After each of them the rest of the deal, bidding
and all, is played by habit in many worlds.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import tanh
from random import Random

from marias.bots import OpenHands, Outlook
from marias.bots.solver import _native
from marias.bots.solver.encoding import DEALT, Draw, Knowledge, Sums
from marias.bots.strong.knowledge import knowledge_of, outlook_of, scaled
from marias.bots.strong.moves import Verb, move_of
from marias.games import Answer, Question, Suit
from marias.games.marias_core.answers import Double, PickTrump
from marias.games.marias_core.bill import DVE_SEDMY_RATE
from marias.games.marias_core.contract import Flek, Part
from marias.games.marias_core.view import MariasView

_FINALISTS, _ALWAYS_ALL = 6, 2
_CLEAR_LEAD = 3.0
"""An answer whose score is so far behind the net's favourite is no finalist."""
_WORLDS, _PLAYOUTS, _ROUGH_WORLDS = 1200, 3000, 60
_NETS_SHARE = 0.5
_MOST_AT_ONCE = 32
_BEHIND = 0.01
_BLIND_PICKS = 5

_DOUBTS = (0.0, 0.0, 0.04, 0.15, 0.3, 0.4, 0.45)
"""By the fleks so far: the chance that whoever raised last knows better than the nets suppose."""
_USUAL_STO_STEPS = 2


def bid_outlooks(
    view: MariasView, question: Question, random: Random, effort: float, only_best: bool = False
) -> dict[Answer, Outlook]:
    """The net's favourites come first. The others are valued roughly, unless `only_best`."""
    knowledge, seed = knowledge_of(view, question), random.getrandbits(64)
    scores = dict(sorted(_native.rank_moves(knowledge), key=lambda pair: -pair[1]))
    moves = _moves(view, question, list(scores))
    distinct = list(dict.fromkeys(moves.values()))
    finalists = _finalists(distinct, scores)
    draw = Draw(seed, scaled(_WORLDS, effort))
    sums = _native.weigh_moves(
        knowledge, draw, b"".join(finalists), scaled(_PLAYOUTS, effort), False
    )
    found = _with_scores(dict(zip(finalists, sums, strict=True)), scores)
    if not only_best:
        rest = [move for move in distinct if move not in found]
        found |= _weigh_roughly(knowledge, Draw(seed, scaled(_ROUGH_WORLDS, effort)), rest, found)
    order = {move: at for at, move in enumerate(found)}
    valued = [answer for answer, move in moves.items() if move in found]
    valued.sort(key=lambda answer: (order[moves[answer]], move_of(view, answer) != moves[answer]))
    return {answer: _with_doubt(view, answer, found[moves[answer]]) for answer in valued}


def bid_hindsight(view: MariasView, question: Question, hands: OpenHands) -> dict[Answer, float]:
    """With the cards as they lie, if all go on bidding by habit and then play without a mistake."""
    knowledge = knowledge_of(view, question, hands)
    moves = _moves(view, question, [move for move, _ in _native.rank_moves(knowledge)])
    distinct, blind = list(dict.fromkeys(moves.values())), Verb.PICK_BLIND.move()
    found = _weigh(knowledge, Draw(0, 1), distinct, len(distinct), is_hindsight=True)
    if blind in found:  # The hands do not say which card it would have turned up.
        found |= _weigh(knowledge, Draw(0, _BLIND_PICKS), [blind], _PLAYOUTS, is_hindsight=True)
    return {answer: found[move].money for answer, move in moves.items()}


def _moves(view: MariasView, question: Question, usual: Sequence[bytes]) -> dict[Answer, bytes]:
    """Which card of a suit is picked matters little, so each stands for the suit's usual one."""
    picks = {DEALT.cards[move[1]].suit: move for move in usual if move[0] == Verb.PICK}
    return {
        answer: picks[answer.card.suit] if isinstance(answer, PickTrump) else move_of(view, answer)
        for answer in question.answers
    }


def _finalists(moves: Sequence[bytes], scores: dict[bytes, float]) -> list[bytes]:
    usual = [move for move in scores if move in moves]
    if len(moves) <= _ALWAYS_ALL or not usual or moves[0][0] == Verb.DOUBLE:
        return [*usual, *(move for move in moves if move not in usual)][:_FINALISTS]
    close = sum(scores[move] > scores[usual[0]] - _CLEAR_LEAD for move in usual)
    return usual[: min(max(close, _ALWAYS_ALL), _FINALISTS)]


def _with_scores(sums: dict[bytes, Sums], scores: dict[bytes, float]) -> dict[bytes, Outlook]:
    """Mix in the net's opinion, which rests on real worlds and not on guessed ones.

    A lead in score is the logarithm of a move's gains over its losses, beside the first move. The
    swing is their sum, so the two give their difference.
    """
    first, (first_money, *_) = next(iter(sums.items()))
    found = {}
    for move, own in sums.items():
        money, swing, *_ = own
        if move in scores:
            by_net = first_money + swing * tanh((scores[move] - scores[first]) / 2)
            money += _NETS_SHARE * (by_net - money)
        found[move] = replace(outlook_of(own, may_be_doubled=True), money=money)
    return found


def _weigh(
    knowledge: Knowledge,
    draw: Draw,
    moves: Sequence[bytes],
    most_playouts: int,
    is_hindsight: bool = False,
) -> dict[bytes, Outlook]:
    found = {}
    for start in range(0, len(moves), _MOST_AT_ONCE):
        some = moves[start : start + _MOST_AT_ONCE]
        sums = _native.weigh_moves(knowledge, draw, b"".join(some), most_playouts, is_hindsight)
        for move, own in zip(some, sums, strict=True):
            found[move] = outlook_of(own, may_be_doubled=True)
    return found


def _weigh_roughly(
    knowledge: Knowledge, draw: Draw, moves: Sequence[bytes], finalists: dict[bytes, Outlook]
) -> dict[bytes, Outlook]:
    """By how far each is behind the best finalist in a few worlds. Luck cannot put one ahead."""
    if not moves:
        return {}
    best = max(finalists, key=lambda move: finalists[move].money)
    rough = _weigh(knowledge, draw, [best, *moves], draw.worlds * _MOST_AT_ONCE)
    top, rough_top = finalists[best].money, rough.pop(best).money
    return {
        move: replace(outlook, money=top - max(rough_top - outlook.money, _BEHIND))
        for move, outlook in rough.items()
    }


def _with_doubt(view: MariasView, answer: Answer, outlook: Outlook) -> Outlook:
    """The nets have seen few long rounds of doubling, and in one a small error costs a lot."""
    contract, rules = view.contract, view.rules
    if contract is None or not isinstance(answer, Double):
        return outlook
    rates = {Part.HRA: rules.hra, Part.STO: _USUAL_STO_STEPS * rules.sto, Part.SEDMA: rules.sedma}
    rates |= {Part.DVE_SEDMY: DVE_SEDMY_RATE, Part.BETL: rules.betl, Part.DURCH: rules.durch}
    red = 2 if contract.trumps is Suit.CERVENE and rules.red_doubles else 1
    payers = len(view.order) - 1 if contract.declarers == (view.seat,) else 1
    cost = 0.0
    for stake, flek in zip(contract.stakes, (Flek.HRA, Flek.SEDMA), strict=False):
        if answer.flek in (flek, Flek.BOTH):
            price = red * rates[stake.part] * stake.multiplier
            added = min(price, max(0, rules.limit - price)) if rules.limit else price
            cost += 2 * payers * added * _DOUBTS[min(stake.fleks, len(_DOUBTS) - 1)]
    return replace(outlook, money=outlook.money - cost)
