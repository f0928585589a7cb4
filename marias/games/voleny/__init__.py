"""Volený Mariáš: the forhont picks trumps and plays alone against two."""

from marias.games import Game
from marias.games.voleny.deal import VolenyDeal
from marias.games.voleny.early_end import EARLY_END
from marias.games.voleny.messages import ANSWERS, EVENTS
from marias.games.voleny.rules import VolenyRules
from marias.games.voleny.view import VolenyView

VOLENY = Game(
    name="voleny",
    title="Volený Mariáš",
    rules=VolenyRules,
    deal=VolenyDeal,
    view=VolenyView,
    answers=ANSWERS,
    events=EVENTS,
    prepared_sizes=(12, 10, 10),
    early_end=EARLY_END,
    shared_settings=("sitter_pays=no",),
)
