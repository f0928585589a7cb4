"""The course of a deal of křížový, from the cut to the bill."""

from marias.games import Answer, Card, Rank, Result, Rule, Seat, Setup, in_order
from marias.games.krizovy.messages import Call, Called, DeclarersAre, HandOpened, TakeOver
from marias.games.krizovy.partnership import CircuitDoubling, Partnership, PartnershipPlay
from marias.games.krizovy.rules import KrizovyRules
from marias.games.marias_core import events
from marias.games.marias_core.answers import Pass, PickTrump
from marias.games.marias_core.bill import is_played
from marias.games.marias_core.contract import Contract, GameType, HigherGame, Part
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.doubling import Doubling
from marias.games.marias_core.play import Play
from marias.games.marias_core.script import Script

NOT_HIGHER = Rule("notHigher", "only a durch beats a betl, and nothing beats a durch")

PACKET = 4


class KrizovyDeal(MariasDeal):
    def __init__(self, rules: KrizovyRules, setup: Setup) -> None:
        super().__init__(rules, setup, active=4)
        self._forhont = self.order[0]
        self.run(self._course())

    def _course(self) -> Script[Result]:
        self.name_leader(self._forhont)
        yield from self.cut()
        picked, called = yield from self._deal_and_call()
        contract = yield from self._higher_circuit()
        if contract is None:
            return (yield from self._trump_game(picked, called))
        return (yield from self._higher_game(contract))

    def _deal_and_call(self) -> Script[tuple[Card, Card]]:
        """Returns the trump card and the called card."""
        forhont, packets = self._forhont, [PACKET] * len(self.order)
        eight, *others = self.count_out(packets, packets)
        for seat, cards in zip(self.order, (eight[:PACKET], *others), strict=True):
            self.give(seat, cards)
        pick: PickTrump = yield from self.ask_trump(forhont)
        picked = pick.card
        self.tell(events.TrumpPicked(forhont))
        self.tell(events.YouPicked(picked), forhont)
        rank = (yield from self.ask(forhont, "call", map(Call, Rank))).rank
        self.tell(Called(forhont, rank))
        self.give(forhont, eight[PACKET:])
        return picked, Card(picked.suit, rank)

    def _higher_circuit(self) -> Script[Contract | None]:
        def objection(answer: Answer) -> Rule | None:
            return NOT_HIGHER if isinstance(answer, TakeOver) else None

        contract, left = None, list(map(TakeOver, HigherGame))
        for seat in self.order:
            answer: Answer = yield from self.ask(seat, "higher", (Pass(), *left), objection)
            if isinstance(answer, TakeOver):
                contract = Contract.higher_game(seat, answer.game)
                left = left[left.index(answer) + 1 :]
                self.tell(events.HigherGameNamed(seat, answer.game))
                self.name_leader(seat)
            else:
                self.tell(events.Passed(seat))
        return contract

    def _higher_game(self, contract: Contract) -> Script[Result]:
        self.tell(DeclarersAre(contract.declarers))
        yield from Doubling(self, contract).run()
        play = OpenPlay if contract.main.part is Part.BETL else Play
        return (yield from play(self, contract).run(contract.declarer))

    def _trump_game(self, picked: Card, called: Card) -> Script[Result]:
        contract = Contract.trump_game(self._forhont, picked.suit, GameType.NORMAL)
        partnership = Partnership(self, contract, called)
        self.tell(events.TrumpsAre(picked.suit))
        self.show(self._forhont, picked)
        self.tell(events.GameNamed(self._forhont, GameType.NORMAL))
        partnership.locate(picked)
        yield from CircuitDoubling(self, contract, partnership).run()
        if not is_played(contract, self.rules):
            partnership.publish()
        return (yield from PartnershipPlay(self, contract, partnership).run(self._forhont))


class OpenPlay(Play):
    """A betl, in which all hands are turned up once the second trick is led."""

    def put(self, seat: Seat, card: Card) -> None:
        super().put(seat, card)
        deal = self._deal
        if len(deal.tricks) == len(deal.trick) == 1:
            for holder, hand in deal.hands.items():
                deal.shown += hand
                deal.tell(HandOpened(holder, in_order(hand)))
