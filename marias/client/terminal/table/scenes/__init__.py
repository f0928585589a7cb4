"""What lies on the felt in each game."""

from collections.abc import Callable
from typing import Any

from marias.client.terminal.table.scenes.auction import LicitovanyScene
from marias.client.terminal.table.scenes.common import Scene
from marias.client.terminal.table.scenes.marias import KrizovyScene, MariasScene
from marias.client.terminal.table.scenes.maumau import MauMauScene
from marias.client.terminal.table.scenes.siebzehn import SiebzehnScene
from marias.presenters import Wording, wording_for
from marias.presenters.event_log import EventLog
from marias.presenters.krizovy import KrizovyWording
from marias.presenters.licitovany import LicitovanyWording
from marias.presenters.maumau import MauMauWording
from marias.presenters.siebzehn import SiebzehnWording
from marias.presenters.voleny import VolenyWording
from marias.protocol.table_model import TableModel

__all__ = ["AnyScene", "scene_for"]

AnyScene = Scene[Any]

_BY_WORDING: dict[type[Wording], Callable[[Any, EventLog], AnyScene]] = {
    VolenyWording: MariasScene,
    LicitovanyWording: LicitovanyScene,
    KrizovyWording: KrizovyScene,
    MauMauWording: MauMauScene,
    SiebzehnWording: SiebzehnScene,
}


def scene_for(model: TableModel, journal: EventLog) -> AnyScene:
    wording = wording_for(model)
    return _BY_WORDING.get(type(wording), Scene)(wording, journal)
