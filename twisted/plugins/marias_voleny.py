from marias.bots import Expert
from marias.bots.easy import careless
from marias.bots.voleny import play_voleny
from marias.games.voleny import VOLENY
from marias.plugin import GamePlugin, Level
from marias.presenters.voleny import VolenyPresenter


def _expert() -> Expert:
    from marias.bots.strong import VOLENY_EXPERT

    return VOLENY_EXPERT


voleny = GamePlugin(
    VOLENY,
    {Level.NORMAL: play_voleny, Level.EASY: careless(play_voleny)},
    _expert,
    presenter=VolenyPresenter,
)
