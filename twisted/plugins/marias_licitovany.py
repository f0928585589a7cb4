from marias.bots.easy import careless
from marias.bots.licitovany import play_licitovany
from marias.games.licitovany import LICITOVANY
from marias.plugin import GamePlugin, Level

licitovany = GamePlugin(
    LICITOVANY, {Level.NORMAL: play_licitovany, Level.EASY: careless(play_licitovany)}
)
