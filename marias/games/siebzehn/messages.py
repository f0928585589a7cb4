"""The answers and events of Siebzehn und Vier. docs/rules/17und4.md describes each."""

from enum import StrEnum

from marias.games import Answer, Card, CardsDealt, Event, Seat

STAKE = "stake"
"""The question before a player's second card."""
DRAW = "draw"
"""The question of whether to take another card."""


class Outcome(StrEnum):
    """How a stake was settled, for the player who made it."""

    WON = "won"
    LOST = "lost"
    PUSH = "push"
    BUST = "bust"
    ACES = "aces"
    FORFEIT = "forfeit"


class Stake(Answer, form="stake {chips}"):
    chips: int

    @property
    def bold(self) -> bool:
        return self.chips > 1


class Draw(Answer, form="draw"):
    pass


class Stand(Answer, form="stand"):
    pass


class MatchBegun(Event, form="ginf server newMatch"):
    pass


class ChipsAre(Event, form="ginf server chips {chips}"):
    """Everyone's chips as a round begins. The banker's do not include the bank."""

    chips: tuple[tuple[Seat, int], ...]


class BankIs(Event, form="ginf {banker} bank {chips} {round}"):
    banker: Seat
    chips: int
    round: int


class Drew(Event, form="ginf {seat} draw"):
    seat: Seat


class Staked(Event, form="ginf {seat} stake {chips}"):
    seat: Seat
    chips: int


class SatOut(Event, form="ginf {seat} sitsOut"):
    seat: Seat


class Stood(Event, form="ginf {seat} stand"):
    seat: Seat


class Shown(Event, form="ginf {seat} shows {total} {cards}"):
    seat: Seat
    total: int
    cards: tuple[Card, ...]


class Settled(Event, form="ginf {seat} settles {outcome} {chips}"):
    """`chips` go from the bank to the player, so a loss is negative."""

    seat: Seat
    outcome: Outcome
    chips: int


class PlayerLeft(Event, form="ginf {seat} leaves"):
    seat: Seat


class BankClosed(Event, form="ginf {banker} keeps {chips}"):
    banker: Seat
    chips: int


class MatchOver(Event, form="ginf server matchOver"):
    pass


ANSWERS = (Stake, Draw, Stand)
EVENTS = (
    MatchBegun,
    ChipsAre,
    BankIs,
    Drew,
    CardsDealt,
    Staked,
    SatOut,
    Stood,
    Shown,
    Settled,
    PlayerLeft,
    BankClosed,
    MatchOver,
)
