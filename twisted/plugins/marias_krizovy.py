from marias.bots.easy import careless
from marias.bots.krizovy import play_krizovy
from marias.games.krizovy import KRIZOVY
from marias.plugin import GamePlugin, Level

krizovy = GamePlugin(KRIZOVY, {Level.NORMAL: play_krizovy, Level.EASY: careless(play_krizovy)})
