"""Křížový Mariáš: four players, and the forhont calls a card whose holder is a secret partner."""

from marias.games import Game
from marias.games.krizovy.deal import KrizovyDeal
from marias.games.krizovy.early_end import EARLY_END
from marias.games.krizovy.messages import ANSWERS, EVENTS
from marias.games.krizovy.rules import KrizovyRules
from marias.games.krizovy.view import KrizovyView

KRIZOVY = Game(
    name="krizovy",
    title="Křížový Mariáš",
    rules=KrizovyRules,
    deal=KrizovyDeal,
    view=KrizovyView,
    answers=ANSWERS,
    events=EVENTS,
    prepared_sizes=(8, 8, 8, 8),
    early_end=EARLY_END,
)
