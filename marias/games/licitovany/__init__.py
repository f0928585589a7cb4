"""Licitovaný Mariáš: the right to play alone goes to the highest bidder."""

from marias.games import Game
from marias.games.licitovany.deal import LicitovanyDeal
from marias.games.licitovany.early_end import EARLY_END
from marias.games.licitovany.messages import ANSWERS, EVENTS
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.licitovany.view import LicitovanyView

LICITOVANY = Game(
    name="licitovany",
    title="Licitovaný Mariáš",
    rules=LicitovanyRules,
    deal=LicitovanyDeal,
    view=LicitovanyView,
    answers=ANSWERS,
    events=EVENTS,
    prepared_sizes=(10, 10, 10, 2),
    early_end=EARLY_END,
    shared_settings=("sitter_pays=no",),
)
