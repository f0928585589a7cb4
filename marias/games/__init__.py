"""The rules of the games, as pure state machines, and the interface that they share.

The names exported here are the public API for writing a game.
"""

from marias.games.cards import PACK, Card, Rank, Suit, in_order
from marias.games.game import Game
from marias.games.message import Answer, CardsDealt, Event, Seat, Text
from marias.games.options import IMPOSSIBLE_MIX, Choice, Flag, Number, Rules, option
from marias.games.refusal import Refusal, Rule
from marias.games.shuffle import Shuffle
from marias.games.state import Deal, Layout, Notice, Question, Result, Setup
from marias.games.view import View

__all__ = [
    "IMPOSSIBLE_MIX",
    "PACK",
    "Answer",
    "Card",
    "CardsDealt",
    "Choice",
    "Deal",
    "Event",
    "Flag",
    "Game",
    "Layout",
    "Notice",
    "Number",
    "Question",
    "Rank",
    "Refusal",
    "Result",
    "Rule",
    "Rules",
    "Seat",
    "Setup",
    "Shuffle",
    "Suit",
    "Text",
    "View",
    "in_order",
    "option",
]
