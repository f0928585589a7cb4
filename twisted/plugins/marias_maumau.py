from marias.games.maumau import MAUMAU
from marias.plugin import GamePlugin

maumau = GamePlugin(MAUMAU)
