from marias.bots.easy import careless
from marias.bots.voleny import play_voleny
from marias.games.voleny import VOLENY
from marias.plugin import GamePlugin, Level

voleny = GamePlugin(VOLENY, {Level.NORMAL: play_voleny, Level.EASY: careless(play_voleny)})
