from marias.bots.easy import careless
from marias.bots.siebzehn import play_siebzehn
from marias.games.siebzehn import SIEBZEHN
from marias.plugin import GamePlugin, Level
from marias.presenters.siebzehn import SiebzehnPresenter

siebzehn = GamePlugin(
    SIEBZEHN,
    {Level.EASY: careless(play_siebzehn), Level.NORMAL: play_siebzehn},
    presenter=SiebzehnPresenter,
)
