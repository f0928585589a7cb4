"""Who bids against whom, and how high. The deal and every view each keep one."""

from collections.abc import Sequence

from marias.games import Event, Seat
from marias.games.licitovany.ladder import LOWEST_RUNG
from marias.games.licitovany.messages import BidHeld, BidMade
from marias.games.marias_core.events import Passed


class Auction:
    def __init__(self, order: Sequence[Seat]) -> None:
        self.holder, self._third, self.bidder = order
        self.turn = self.bidder
        self.rung = 0
        """The last rung bid, and in the end the one that the winner is bound to."""
        self.calls: list[BidMade | BidHeld | Passed] = []
        self.passed: list[Seat] = []
        self.winner: Seat | None = None

    def see(self, event: Event) -> None:
        match event:
            case BidMade(_, rung):
                self.rung, self.turn = rung, self.holder
            case BidHeld():
                self.turn = self.bidder
            case Passed(seat):
                self._drop(seat)
            case _:
                return
        self.calls.append(event)

    def _drop(self, seat: Seat) -> None:
        if self.passed:
            self.winner = self.holder if seat == self.bidder else self.bidder
            self.rung = max(self.rung, LOWEST_RUNG)
        elif seat == self.bidder:
            self.turn = self.bidder = self._third
        else:
            self.turn = self.holder = self._third
        self.passed.append(seat)
