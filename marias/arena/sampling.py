"""Plays the cards of cheap contracts only now and then, and still gets the mean right.

At the first card, the solver gives the payment V with open hands. The bots play on with a chance p
that grows with the stakes. The play then counts as V + (paid - V) / p, and otherwise as V. Its
expectation is what the bots would pay, however wrong V is.
"""

from marias.arena.play import PlayedDeal
from marias.bots import Hindsight, OpenHands
from marias.games import Answer, Question, Seat, View
from marias.games.marias_core.bill import Tally, net, played_bill
from marias.games.marias_core.contract import Side
from marias.games.marias_core.view import MariasView

ALWAYS_PLAYED = 8
"""The price of a contract, with its fleks, from which its cards are always played."""


class CardSampler:
    """For one play. `coin`, from 0 to 1, is shared by a deal's plays, so that luck cancels."""

    def __init__(self, hindsight: Hindsight, coin: float) -> None:
        self._hindsight, self._coin = hindsight, coin
        self._chance: float | None = None
        self._leader_gets = 0.0
        self._view: MariasView | None = None

    def overrule(self, view: View, question: Question, hands: OpenHands) -> Answer | None:
        if question.word != "put" or not isinstance(view, MariasView):
            return None
        if self._chance is None:
            self._chance = self._appraise(view, question, hands)
        return None if self._coin < self._chance else question.answers[0]

    def payments(self, play: PlayedDeal) -> dict[Seat, float]:
        paid, view, chance = play.result.payments, self._view, self._chance
        if view is None or chance is None:
            return dict(paid)
        declarers = play.result.declarers
        involved = paid if view.rules.sitter_pays else view.order
        shares = {seat: -1.0 for seat in involved if seat not in declarers}
        shares |= dict.fromkeys(declarers, len(shares) / len(declarers))
        assert view.seat is not None
        unit, weight = self._leader_gets / shares[view.seat], (self._coin < chance) / chance
        solved = {seat: unit * shares.get(seat, 0) for seat in paid}
        return {seat: solved[seat] + weight * (paid[seat] - solved[seat]) for seat in paid}

    def _appraise(self, view: MariasView, question: Question, hands: OpenHands) -> float:
        """The chance that these cards are played."""
        assert view.contract is not None
        price = net(played_bill(view.contract, Tally(), view.rules, loser=Side.DEFENCE))
        if price >= ALWAYS_PLAYED or not (values := self._hindsight(view, question, hands)):
            return 1.0
        self._view, self._leader_gets = view, max(values.values())
        return price / ALWAYS_PLAYED
