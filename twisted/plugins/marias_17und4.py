from marias.games.siebzehn import SIEBZEHN
from marias.plugin import GamePlugin

siebzehn = GamePlugin(SIEBZEHN)
