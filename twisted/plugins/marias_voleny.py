from marias.games.voleny import VOLENY
from marias.plugin import GamePlugin

voleny = GamePlugin(VOLENY)
