"""The answers and events of křížový."""

from marias.games import Answer, Card, Event, Rank, Seat
from marias.games.marias_core.answers import Cut, Double, NameGame, Pass, PickTrump, Put
from marias.games.marias_core.contract import HigherGame, Side
from marias.games.marias_core.events import CORE_EVENTS, PICKING_EVENTS, Passed


class Call(Answer, form="call {rank}"):
    rank: Rank


class TakeOver(Answer, form="higher {game}"):
    game: HigherGame

    @property
    def bold(self) -> bool:
        return True


class Called(Event, form="ginf {seat} call {rank}"):
    seat: Seat
    rank: Rank


class SideShown(Event, form="ginf {seat} side {side}"):
    """Comes before the first doubling or announcement of a player whose side was secret."""

    seat: Seat
    side: Side


class DeclarersAre(Event, form="ginf server declarers {seats}"):
    """The whole declaring side, its leader first. From here on the sides are public."""

    seats: tuple[Seat, ...]


class HandOpened(Event, form="ginf {seat} hand {cards}"):
    seat: Seat
    cards: tuple[Card, ...]


ANSWERS = (Cut, PickTrump, Call, Pass, TakeOver, NameGame, Double, Put)
EVENTS = (*CORE_EVENTS, *PICKING_EVENTS, Called, Passed, SideShown, DeclarersAre, HandOpened)
