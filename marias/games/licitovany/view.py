"""What one seat knows of a deal of licitovaný."""

from marias.games import Event, Seat, Suit
from marias.games.licitovany.auction import Auction
from marias.games.licitovany.ladder import LADDER
from marias.games.licitovany.messages import Announced, Folded, FourHelpers, YouAnnounced
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.marias_core.events import PlayersAre
from marias.games.marias_core.view import MariasView


class LicitovanyView(MariasView):
    """The declarer's view has the `contract` before the discard, and the others' after it."""

    def __init__(self, rules: LicitovanyRules, seat: Seat | None) -> None:
        super().__init__(rules, seat)
        self.auction: Auction | None = None
        self.rung: int | None = None
        """The rung announced, which may be above the one won in the auction."""
        self.helper: Suit | None = None
        self.folded = False
        self.four_helpers: list[Seat] = []
        """The defenders whose helpers beat dvě sedmy, once the bill reveals them."""

    def see(self, event: Event) -> None:
        super().see(event)
        match event:
            case PlayersAre(seats):
                self.auction = Auction(seats)
            case YouAnnounced(rung, trumps, helper) if self.seat is not None:
                self._see_contract(self.seat, rung, trumps, helper)
            case Announced(seat, rung, trumps, helper):
                self._see_contract(seat, rung, trumps, helper)
            case Folded():
                self.folded = True
            case FourHelpers(seat):
                self.four_helpers.append(seat)
            case _ if self.auction is not None:
                self.auction.see(event)

    def _see_contract(
        self, seat: Seat, rung: int, trumps: Suit | None, helper: Suit | None
    ) -> None:
        self.rung, self.trumps, self.helper = rung, trumps, helper
        self.contract = LADDER[rung].contract(seat, trumps, helper)
        if self.contract.announced_sevens:
            self.seven_holder = seat
