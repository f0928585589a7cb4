"""Mau-Mau and Prší: match the top card's suit or rank, and be the first out of cards."""

from marias.games import Game
from marias.games.maumau.deal import MauMauDeal
from marias.games.maumau.messages import ANSWERS, EVENTS
from marias.games.maumau.rules import MauMauRules
from marias.games.maumau.view import MauMauView

MAUMAU = Game(
    name="maumau",
    title="Mau-Mau",
    rules=MauMauRules,
    deal=MauMauDeal,
    view=MauMauView,
    answers=ANSWERS,
    events=EVENTS,
    fewest_players=1,
    drop_in=True,
)
