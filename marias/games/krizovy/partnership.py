"""A trump game with a secret partner: how the sides come out in the doubling and in play."""

import itertools

from marias.games import Card, Rule, Seat
from marias.games.krizovy.messages import DeclarersAre, SideShown
from marias.games.marias_core.contract import Contract
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.doubling import Doubling
from marias.games.marias_core.play import Play
from marias.games.marias_core.script import Script
from marias.games.marias_core.tricks import spouse

FIRST_TURN_ONLY = Rule(
    "firstTurnOnly", "a sedma or a sto is announced singly, in a player's first turn"
)


class Partnership:
    """Tells the table about the sides once a move has given them away, and no sooner."""

    def __init__(self, deal: MariasDeal, contract: Contract, called: Card) -> None:
        self._deal = deal
        self._contract = contract
        self._called = called
        self._secret = set(deal.left_of(contract.declarer))
        contract.partner = next((s for s in self._secret if called in deal.hands[s]), None)

    def show_side(self, seat: Seat) -> None:
        if seat in self._secret:
            self._deal.tell(SideShown(seat, self._contract.side(seat)))
            if seat == self._contract.partner or self._secret == {seat}:
                self.publish()
            self._secret.discard(seat)

    def locate(self, card: Card | None) -> None:
        """The table has learnt who has `card`."""
        if card == self._called:
            self.publish()

    def publish(self) -> None:
        if self._secret:
            self._secret.clear()
            self._deal.tell(DeclarersAre(self._contract.declarers))


class CircuitDoubling(Doubling):
    """The turn goes round the table. Everyone is asked, as to skip a player would show a side."""

    no_announcement = FIRST_TURN_ONLY

    def __init__(self, deal: MariasDeal, contract: Contract, partnership: Partnership) -> None:
        super().__init__(deal, contract)
        self._partnership = partnership

    def run(self) -> Script[None]:
        contract, players = self._contract, len(self._deal.order)
        # Each other player gets one turn to answer a raise. The hra counts as raised in turn 0.
        raised_in = {contract.main: 0}
        for turn, seat in enumerate(itertools.cycle(self._deal.order)):
            fresh = [stake for stake, when in raised_in.items() if turn - when < players]
            if not fresh:
                return
            theirs = [stake for stake in fresh if stake.doubler is contract.side(seat)]
            raised = yield from self.turn(seat, theirs, first=turn < players)
            raised_in |= dict.fromkeys(raised, turn)
            if contract.seven is not None:
                self._partnership.locate(contract.trump_seven)

    def before_raise(self, seat: Seat) -> None:
        self._partnership.show_side(seat)


class PartnershipPlay(Play):
    def __init__(self, deal: MariasDeal, contract: Contract, partnership: Partnership) -> None:
        super().__init__(deal, contract)
        self._partnership = partnership

    def put(self, seat: Seat, card: Card) -> None:
        super().put(seat, card)
        self._partnership.locate(card)
        if spouse(card) in self._deal.hands[seat]:
            self._partnership.locate(spouse(card))
