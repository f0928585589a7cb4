"""The bids of licitovaný by their expected money."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache, partial
from statistics import fmean

from marias.bots.strong.declaring import HOPELESS, defending_value, discard_values, fits
from marias.bots.strong.judge import Judge, Pair
from marias.bots.strong.offers import Offer
from marias.games import Answer, Card, Question, Rank, Suit
from marias.games.licitovany.deal import OMYL_RATE
from marias.games.licitovany.ladder import LADDER, LOWEST_RUNG
from marias.games.licitovany.messages import Announce, Bid, Fold, Hold
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.answers import Pass

Plan = tuple[int, Suit | None, Suit | None]
"""A rung, its trumps and its helper suit."""

_TALON, _TALONS, _WORLDS_A_GUESS = 2, 36, 20
_WORLDS = 400
_SHORTEST_TRUMPS, _SHORTEST_HELPERS = 4, 3
_COST_PER_RUNG = 1.0
"""How much more a defender usually loses for each rung that the others have bid."""
_COST_OF_A_JUMP = 0.01
"""A bid that skips rungs gives up the chance to win the auction lower."""


def bid_values(judge: Judge, question: Question) -> dict[Answer, float]:
    view = judge.view
    assert isinstance(view, LicitovanyView)
    match question.word:
        case "bid" | "hold":
            assert view.auction is not None
            return _call_values(judge, question, view.auction.rung)
        case "announce":
            return _announcement_values(judge, question)
        case "talon":
            assert view.contract is not None
            offer = judge.opening(view.contract)

            def appraise(talon: Pair, worlds: int) -> float:
                return judge.own_values({0: offer}, view.hand, talon, worlds)[0]

            return discard_values(judge, question, [offer], appraise)
    return {}


class _Planner:
    """Values the contracts that twelve cards could be played for."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.offer = cache(self._offer)

    def values(
        self, plans: Collection[Plan], cards: Collection[Card], worlds: int, salt: int = 0
    ) -> dict[Plan, float]:
        """The plans with the same suits share the usual discard for the highest of them."""
        alike: dict[object, dict[Plan, Offer]] = {}
        for plan in plans:
            alike.setdefault(plan[1:] if plan[1] else plan, {})[plan] = self.offer(plan)
        values: dict[Plan, float] = {}
        for offers in alike.values():
            for talon in self._judge.likely_discards([*offers.values()][-1], cards):
                values |= self._judge.own_values(offers, cards, talon, worlds, salt)
        return values

    def sensible_plans(self, cards: Collection[Card], lowest: int) -> Iterator[Plan]:
        lengths, held = Counter(card.suit for card in cards), set(cards)
        long = [suit for suit in Suit if lengths[suit] >= _SHORTEST_TRUMPS]
        helpers = [s for s in Suit if lengths[s] >= _SHORTEST_HELPERS and (s, Rank.SEVEN) in held]
        for plan in _PLANS:
            rung, trumps, helper = plan
            suited = trumps in (None, *long) and helper in (None, *helpers)
            if rung >= lowest and suited and fits(self.offer(plan), held):
                yield plan

    def _offer(self, plan: Plan) -> Offer:
        rung, trumps, helper = plan
        assert self._judge.view.seat is not None
        return self._judge.opening(LADDER[rung].contract(self._judge.view.seat, trumps, helper))


_PLANS: list[Plan] = [(n, *suits) for n, rung in LADDER.items() for suits in rung.suits()]


def _folding_value(judge: Judge, planner: _Planner) -> float:
    stakes = planner.offer(_PLANS[0]).stakes
    return -min(OMYL_RATE, judge.view.rules.limit or OMYL_RATE) * (2 + stakes.sitters)


def _call_values(judge: Judge, question: Question, standing: int) -> dict[Answer, float]:
    """A call is valued as if it won the auction: only then does it matter that it was made."""
    planner, view = _Planner(judge), judge.view
    rungs = {a: a.rung for a in question.answers if isinstance(a, Bid)} | {Hold(): standing}
    rungs = {answer: rung for answer, rung in rungs.items() if answer in question.answers}
    passing = defending_value(view) - _COST_PER_RUNG * max(standing, LOWEST_RUNG)
    values: dict[Answer, float] = {Pass(): passing}
    if not rungs:
        return values
    lowest, folding = min(rungs.values()), _folding_value(judge, planner)
    prospects = []
    for salt, talon in enumerate(judge.cards_to_come(_TALON, _TALONS)):
        cards = [*view.hand, *talon]
        plans = list(planner.sensible_plans(cards, lowest))
        prospects.append(planner.values(plans, cards, _WORLDS_A_GUESS, salt))

    def best(rung: int, prospect: dict[Plan, float]) -> float:
        last_resort = folding if rung == LOWEST_RUNG else HOPELESS / 4
        return max([last_resort, *(value for plan, value in prospect.items() if plan[0] >= rung)])

    for answer, rung in rungs.items():
        values[answer] = fmean(map(partial(best, rung), prospects)) - _COST_OF_A_JUMP * (
            rung - lowest
        )
    return values


def _announcement_values(judge: Judge, question: Question) -> dict[Answer, float]:
    """Those that the cards do not suit are left out, unless one of them has to be played."""
    planner, cards = _Planner(judge), judge.view.hand
    answers = {(a.rung, a.trumps, a.helper): a for a in question.answers if isinstance(a, Announce)}
    sensible = set(planner.sensible_plans(cards, LOWEST_RUNG))
    bound = min((rung for rung, _, _ in answers), default=0)
    plans = [plan for plan in answers if plan in sensible or plan[0] == bound]
    found = planner.values(plans, cards, _WORLDS)
    values: dict[Answer, float] = {answers[plan]: value for plan, value in found.items()}
    if Fold() in question.answers:
        values[Fold()] = _folding_value(judge, planner)
    return values
