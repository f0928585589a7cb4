from vyssi import TRANSLATIONS, VYSSI, play_thriftily
from vyssi.presenter import VyssiPresenter

from marias.plugin import GamePlugin, Level

vyssi = GamePlugin(
    VYSSI, {Level.NORMAL: play_thriftily}, presenter=VyssiPresenter, translations=TRANSLATIONS
)
