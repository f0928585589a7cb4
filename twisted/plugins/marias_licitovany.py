from marias.bots import Expert
from marias.bots.easy import careless
from marias.bots.licitovany import play_licitovany
from marias.games.licitovany import LICITOVANY
from marias.plugin import GamePlugin, Level
from marias.presenters.licitovany import LicitovanyPresenter


def _expert() -> Expert:
    from marias.bots.strong import LICITOVANY_EXPERT

    return LICITOVANY_EXPERT


licitovany = GamePlugin(
    LICITOVANY,
    {Level.NORMAL: play_licitovany, Level.EASY: careless(play_licitovany)},
    _expert,
    presenter=LicitovanyPresenter,
)
