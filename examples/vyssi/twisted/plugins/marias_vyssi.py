from vyssi import VYSSI, play_thriftily

from marias.plugin import GamePlugin, Level

vyssi = GamePlugin(VYSSI, {Level.NORMAL: play_thriftily})
