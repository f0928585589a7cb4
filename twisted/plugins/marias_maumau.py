from marias.bots.easy import careless
from marias.bots.maumau import play_maumau
from marias.games.maumau import MAUMAU
from marias.plugin import GamePlugin, Level
from marias.presenters.maumau import MauMauPresenter

maumau = GamePlugin(
    MAUMAU,
    {Level.EASY: careless(play_maumau), Level.NORMAL: play_maumau},
    presenter=MauMauPresenter,
)
