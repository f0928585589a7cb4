"""The answers and events of Mau-Mau. docs/rules/maumau.md describes each."""

from marias.games import Answer, Card, CardsDealt, Event, Seat, Suit

PUT = "put"
"""The question of a turn."""
DRAWN = "drawn"
"""The question after drawing a card."""


class Put(Answer, form="put {card} {wish}"):
    """A wild card comes with a wish, and no other does."""

    card: Card
    wish: Suit | None = None


class PutWithMau(Put, form="mau {card} {wish}"):
    pass


class Draw(Answer, form="draw"):
    """One card, or the whole of a pending penalty."""


class Pass(Answer, form="pass"):
    pass


class Dealt(Event, form="ginf {dealer} deals {size} {seats}"):
    dealer: Seat
    size: int
    seats: tuple[Seat, ...]


class PileStarted(Event, form="ginf server pile {card}"):
    card: Card


class StockIs(Event, form="ginf server stock {size}"):
    size: int


class Played(Event, form="ginf {seat} put {card} {wish}"):
    seat: Seat
    card: Card
    wish: Suit | None = None


class Drew(Event, form="ginf {seat} draw {count}"):
    seat: Seat
    count: int


class Passed(Event, form="ginf {seat} pass"):
    seat: Seat


class DebtIs(Event, form="ginf server penalty {count}"):
    """What the next player has to draw. It is 0 once that is done."""

    count: int


class SkipPending(Event, form="ginf server skip"):
    pass


class Skipped(Event, form="ginf {seat} skipped"):
    seat: Seat


class Reversed(Event, form="ginf server reverse"):
    pass


class Reshuffled(Event, form="ginf server reshuffle"):
    pass


class MauSaid(Event, form="ginf {seat} mau"):
    seat: Seat


class MauForgotten(Event, form="ginf {seat} forgot"):
    seat: Seat


class WentOut(Event, form="ginf {seat} out {place}"):
    seat: Seat
    place: int


class PlayerJoined(Event, form="ginf {seat} joins"):
    seat: Seat


class PlayerLeft(Event, form="ginf {seat} leaves"):
    seat: Seat


class HandCounted(Event, form="ginf {seat} pips {pips} {cards}"):
    seat: Seat
    pips: int
    cards: tuple[Card, ...]


class Ended(Event, form="ginf server over {turns} {winners}"):
    turns: int
    winners: tuple[Seat, ...]


ANSWERS = (Put, PutWithMau, Draw, Pass)
EVENTS = (
    Dealt,
    CardsDealt,
    PileStarted,
    StockIs,
    Played,
    Drew,
    Passed,
    DebtIs,
    SkipPending,
    Skipped,
    Reversed,
    Reshuffled,
    MauSaid,
    MauForgotten,
    WentOut,
    PlayerJoined,
    PlayerLeft,
    HandCounted,
    Ended,
)
