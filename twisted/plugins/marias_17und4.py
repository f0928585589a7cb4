from marias.bots.siebzehn import play_siebzehn
from marias.games.siebzehn import SIEBZEHN
from marias.plugin import GamePlugin, Level

siebzehn = GamePlugin(SIEBZEHN, {Level.NORMAL: play_siebzehn})
