"""What the variants of Mariáš tell in common. Events whose form starts with `game` are private."""

from enum import StrEnum

from marias.games import Card, CardsDealt, Event, Seat, Suit
from marias.games.marias_core.contract import Flek, GameType, HigherGame


class Item(StrEnum):
    """The lines that a bill can have."""

    HRA = "hra"
    QUIET_STO = "ticheSto"
    STO = "sto"
    STO_PROTI = "stoProti"
    SEDMA = "sedma"
    SEDMA_PROTI = "sedmaProti"
    QUIET_SEDMA = "tichaSedma"
    DVE_SEDMY = "dveSedmy"
    BETL = "betl"
    DURCH = "durch"
    OMYL = "omyl"
    RED = "cervene"
    LIMIT = "limit"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"


class PlayersAre(Event, form="ginf server players {seats}"):
    """Who holds cards, from the forhont on. At a table of four the dealer may be missing."""

    seats: tuple[Seat, ...]


class LeaderIs(Event, form="info leader {seat}", classic=True):
    seat: Seat


class YouLead(Event, form="game leader", classic=True):
    pass


class PackCut(Event, form="ginf {seat} rotate {count}"):
    seat: Seat
    count: int


class TrumpPicked(Event, form="ginf {seat} trumf", classic=True):
    seat: Seat


class YouPicked(Event, form="game picked {card}"):
    card: Card


class Passed(Event, form="ginf {seat} pass"):
    seat: Seat


class TalonTaken(Event, form="game talon {cards}", classic=True):
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        if not self.cards:
            raise ValueError("a talon has cards")


class YouDiscarded(Event, form="game discarded {cards}"):
    cards: tuple[Card, ...]


class Discarded(Event, form="ginf {seat} talon", classic=True):
    seat: Seat


class TrumpsAre(Event, form="game trumf {suit}", classic=True):
    """Public, although the classic dialect words it like a private line."""

    suit: Suit


class CardShown(Event, form="ginf {seat} shows {card}"):
    seat: Seat
    card: Card


class GameNamed(Event, form="ginf {seat} gameType {game}", classic=True):
    """The first names the contract. A later one adds a part, which from a defender is a proti."""

    seat: Seat
    game: GameType


class HigherGameNamed(Event, form="ginf {seat} betlType {game}", classic=True):
    seat: Seat
    game: HigherGame


class Doubled(Event, form="ginf {seat} vys {flek}", classic=True):
    seat: Seat
    flek: Flek


class TrickBegun(Event, form="ginf server newTrick", classic=True):
    pass


class CardPlayed(Event, form="ginf {seat} put {card}", classic=True):
    seat: Seat
    card: Card


class MarriageAnnounced(Event, form="ginf {seat} marriage {suit} {points}"):
    seat: Seat
    suit: Suit
    points: int


class TrickTaken(Event, form="ginf {seat} takes {points}"):
    seat: Seat
    points: int


class TrickEnded(Event, form="ginf server endTrick", classic=True):
    pass


class NotPlayed(Event, form="ginf server notPlayed"):
    pass


class Forfeited(Event, form="ginf {seat} forfeits"):
    seat: Seat


class Totals(Event, form="ginf server points {declarer} {defence}"):
    declarer: int
    defence: int


class Billed(Event, form="ginf server bill {item} {multiplier} {amount}"):
    """The amounts of a deal's items add up to the declarer's net from each defender."""

    item: Item
    multiplier: int
    amount: int


class Ended(Event, form="game result {outcome}", classic=True):
    """How the main part went for the declarer. Public, like `TrumpsAre`."""

    outcome: Outcome


class TrickInfo(Event, form="info stych {cards}", classic=True):
    cards: tuple[Card, ...]


class TrumpsInfo(Event, form="info trumf {suit}", classic=True):
    suit: Suit


CORE_EVENTS = (
    CardsDealt,
    PlayersAre,
    LeaderIs,
    YouLead,
    PackCut,
    TrumpsAre,
    Doubled,
    TrickBegun,
    CardPlayed,
    MarriageAnnounced,
    TrickTaken,
    TrickEnded,
    NotPlayed,
    Forfeited,
    Totals,
    Billed,
    Ended,
    TrickInfo,
    TrumpsInfo,
)
"""The events that every variant tells."""

TALON_EVENTS = (TalonTaken, YouDiscarded, Discarded)
PICKING_EVENTS = (TrumpPicked, YouPicked, CardShown, GameNamed, HigherGameNamed)
"""The events of the variants in which the forhont picks trumps."""
