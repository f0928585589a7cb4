"""The course of a deal of licitovaný, from the cut to the bill."""

from marias.games import Answer, Card, Event, Rank, Result, Rule, Seat, Setup, Suit
from marias.games.licitovany import messages
from marias.games.licitovany.auction import Auction
from marias.games.licitovany.dve_sedmy import DveSedmyPlay
from marias.games.licitovany.ladder import LADDER, LOWEST_RUNG
from marias.games.licitovany.messages import Announce, Bid, Fold, Hold, Raise
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.marias_core import events
from marias.games.marias_core.answers import Pass
from marias.games.marias_core.bill import completed
from marias.games.marias_core.contract import Contract, Part, Stake
from marias.games.marias_core.deal import KEEP_SHARP, MariasDeal
from marias.games.marias_core.doubling import NEEDS_SEVEN, Doubling
from marias.games.marias_core.play import Play
from marias.games.marias_core.script import Script
from marias.games.marias_core.tricks import SHARP_RANKS

NO_SUCH_RUNG = Rule("noSuchRung", "the rungs go from 1 to 12")
BID_HIGHER = Rule("bidHigher", "a bid must be higher than the last")
BELOW_BID = Rule("belowBid", "the contract cannot be lower than the rung won in the auction")
WRONG_SUITS = Rule("wrongSuits", "that rung is not played with those suits")
WRONG_VERB = Rule("wrongVerb", "you announce the rung that you must play, and raise to any higher")
NO_OMYL = Rule("noOmyl", "only a declarer at the first rung may fold")
KEEP_ANNOUNCED = Rule("keepAnnounced", "no announced seven goes to the talon", about_card=True)

OMYL_RATE = 6


class LicitovanyDeal(MariasDeal):
    def __init__(self, rules: LicitovanyRules, setup: Setup) -> None:
        super().__init__(rules, setup, active=3)
        self.run(self._course())

    def _course(self) -> Script[Result]:
        yield from self.cut()
        *hands, _talon = self.count_out((5, 5, 5, 2), (5, 5, 5, 0))
        for seat, cards in zip(self.order, hands, strict=True):
            self.give(seat, cards)
        declarer, rung = yield from self._auction()
        self.give_talon(declarer)
        self.name_leader(declarer)
        answer = yield from self._ask_announcement(declarer, rung)
        if not isinstance(answer, Announce):
            return self._fold(declarer)
        contract = yield from self._announce(declarer, answer)
        yield from Doubling(self, contract, allow_proti=False).run()
        play = DveSedmyPlay(self, contract) if contract.helper else Play(self, contract)
        return (yield from play.run(self.order[0] if contract.trumps else declarer))

    def _auction(self) -> Script[tuple[Seat, int]]:
        auction = Auction(self.order)
        while auction.winner is None:
            call = yield from self._ask_call(auction)
            self.tell(call)
            auction.see(call)
        self.tell(messages.AuctionWon(auction.winner, auction.rung))
        return auction.winner, auction.rung

    def _ask_call(self, auction: Auction) -> Script[Event]:
        def objection(answer: Answer) -> Rule | None:
            if not isinstance(answer, Bid):
                return None
            if answer.rung not in LADDER:
                return NO_SUCH_RUNG
            return BID_HIGHER if answer.rung <= auction.rung else None

        seat = auction.turn
        if seat == auction.holder:
            answer = yield from self.ask(seat, "hold", (Pass(), Hold()))
        else:
            answer = yield from self.ask_among(seat, "bid", (Pass(), *map(Bid, LADDER)), objection)
        if isinstance(answer, Bid):
            return messages.BidMade(seat, answer.rung)
        return messages.BidHeld(seat, auction.rung) if answer == Hold() else events.Passed(seat)

    def _ask_announcement(self, declarer: Seat, won: int) -> Script[Answer]:
        def lacks_seven(rung: int, trumps: Suit | None) -> bool:
            if trumps is None or Part.HRA not in LADDER[rung].parts:
                return False
            return Card(trumps, Rank.SEVEN) not in self.hands[declarer]

        # Without the red seven, the second rung binds to the third. The first can be folded.
        bound = won + 1 if won > LOWEST_RUNG and lacks_seven(won, Suit.CERVENE) else won

        def objection(answer: Answer) -> Rule | None:
            if not isinstance(answer, Announce):
                return NO_OMYL if answer == Fold() and won > LOWEST_RUNG else None
            if answer.rung not in LADDER:
                return NO_SUCH_RUNG
            if answer.rung < won:
                return BELOW_BID
            if (answer.trumps, answer.helper) not in LADDER[answer.rung].suits():
                return WRONG_SUITS
            if lacks_seven(answer.rung, answer.trumps):
                return NEEDS_SEVEN
            return None if isinstance(answer, Raise) == (answer.rung > bound) else WRONG_VERB

        contracts = [
            (Raise if number > bound else Announce)(number, *suits)
            for number, rung in LADDER.items()
            for suits in rung.suits()
        ]
        return self.ask_among(declarer, "announce", (*contracts, Fold()), objection)

    def _fold(self, declarer: Seat) -> Result:
        self.tell(messages.Folded(declarer))
        self.tell(events.NotPlayed())
        contract = Contract("omyl", declarer, None, Stake(Part.HRA))
        bill = [events.Billed(events.Item.OMYL, 1, -OMYL_RATE)]
        return self.settle(contract, completed(bill, contract, self.rules))

    def _announce(self, declarer: Seat, answer: Announce) -> Script[Contract]:
        """The contract stays the declarer's secret until the talon is laid aside."""
        rung, trumps, helper = answer.rung, answer.trumps, answer.helper
        contract = LADDER[rung].contract(declarer, trumps, helper)

        def must_keep(card: Card) -> Rule | None:
            if trumps is not None and card.rank in SHARP_RANKS:
                return KEEP_SHARP
            return KEEP_ANNOUNCED if card in contract.announced_sevens else None

        self.tell(messages.YouAnnounced(rung, trumps, helper), declarer)
        yield from self.ask_discard(declarer, must_keep)
        if trumps is not None:
            self.tell(events.TrumpsAre(trumps))
        self.tell(messages.Announced(declarer, rung, trumps, helper))
        return contract
