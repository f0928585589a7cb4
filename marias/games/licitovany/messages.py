"""The answers and events of licitovaný. A rung is its number on the ladder."""

from marias.games import Answer, Event, Seat, Suit
from marias.games.marias_core.answers import Cut, Discard, Double, Pass, Put
from marias.games.marias_core.events import CORE_EVENTS, TALON_EVENTS, Passed


class Bid(Answer, form="bid {rung}"):
    rung: int

    @property
    def bold(self) -> bool:
        return True


class Hold(Answer, form="hold"):
    """The holder's "mám"."""

    @property
    def bold(self) -> bool:
        return True


class Announce(Answer, form="announce {rung} {trumps} {helper}"):
    """The contract that the declarer is bound to."""

    rung: int
    trumps: Suit | None = None
    helper: Suit | None = None


class Raise(Announce, form="raise {rung} {trumps} {helper}"):
    """A higher contract than the declarer has to play."""

    @property
    def bold(self) -> bool:
        return True


class Fold(Answer, form="omyl"):
    pass


class BidMade(Event, form="ginf {seat} bid {rung}"):
    seat: Seat
    rung: int


class BidHeld(Event, form="ginf {seat} hold {rung}"):
    seat: Seat
    rung: int


class AuctionWon(Event, form="ginf {seat} declares {rung}"):
    seat: Seat
    rung: int


class YouAnnounced(Event, form="game announced {rung} {trumps} {helper}"):
    rung: int
    trumps: Suit | None = None
    helper: Suit | None = None


class Announced(Event, form="ginf {seat} announce {rung} {trumps} {helper}"):
    seat: Seat
    rung: int
    trumps: Suit | None = None
    helper: Suit | None = None


class Folded(Event, form="ginf {seat} omyl"):
    seat: Seat


class FourHelpers(Event, form="ginf {seat} fourHelpers"):
    """This defender was dealt four or more cards of the helper suit, which beats dvě sedmy."""

    seat: Seat


ANSWERS = (Cut, Bid, Hold, Pass, Announce, Raise, Fold, Discard, Double, Put)
EVENTS = (
    *CORE_EVENTS,
    *TALON_EVENTS,
    BidMade,
    BidHeld,
    Passed,
    AuctionWon,
    YouAnnounced,
    Announced,
    Folded,
    FourHelpers,
)
