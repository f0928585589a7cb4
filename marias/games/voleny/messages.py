"""The answers and events of volený."""

from enum import StrEnum

from marias.games import Answer, Card, Event, Seat
from marias.games.marias_core.answers import (
    Cut,
    Discard,
    Double,
    NameGame,
    NameHigherGame,
    PickTrump,
    Put,
)
from marias.games.marias_core.contract import GameType
from marias.games.marias_core.events import CORE_EVENTS, PICKING_EVENTS, TALON_EVENTS


class Colour(StrEnum):
    GOOD = "dobra"
    BAD = "spatna"


class PickBlind(Answer, form="trumf lid"):
    pass


class SayColour(Answer, form="barva {colour}"):
    """A bad colour binds the speaker to a betl or a durch."""

    colour: Colour

    @property
    def bold(self) -> bool:
        return self.colour is Colour.BAD


class YouPickedBlind(Event, form="game trumf {card}", classic=True):
    card: Card


class ColourSaid(Event, form="ginf {seat} barva {colour}", classic=True):
    seat: Seat
    colour: Colour


class GameIs(Event, form="game gameType {game:lower}", classic=True):
    game: GameType


ANSWERS = (Cut, PickTrump, PickBlind, SayColour, Discard, NameGame, NameHigherGame, Double, Put)
EVENTS = (
    *CORE_EVENTS,
    *PICKING_EVENTS,
    *TALON_EVENTS,
    YouPickedBlind,
    ColourSaid,
    GameIs,
)
