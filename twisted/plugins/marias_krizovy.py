from marias.bots import Expert
from marias.bots.easy import careless
from marias.bots.krizovy import play_krizovy
from marias.games.krizovy import KRIZOVY
from marias.plugin import GamePlugin, Level
from marias.presenters.krizovy import KrizovyPresenter


def _expert() -> Expert:
    from marias.bots.strong import KRIZOVY_EXPERT

    return KRIZOVY_EXPERT


krizovy = GamePlugin(
    KRIZOVY,
    {Level.NORMAL: play_krizovy, Level.EASY: careless(play_krizovy)},
    _expert,
    presenter=KrizovyPresenter,
)
