"""What lies on the felt in each game."""

from collections.abc import Callable
from typing import Any

from marias.client.table.journal import Journal
from marias.client.table.model import TableModel
from marias.client.table.scenes.auction import LicitovanyScene
from marias.client.table.scenes.common import Scene
from marias.client.table.scenes.marias import KrizovyScene, MariasScene
from marias.client.table.scenes.maumau import MauMauScene
from marias.client.table.scenes.siebzehn import SiebzehnScene
from marias.client.table.wording import Wording, wording_for
from marias.client.table.wording.krizovy import KrizovyWording
from marias.client.table.wording.licitovany import LicitovanyWording
from marias.client.table.wording.maumau import MauMauWording
from marias.client.table.wording.siebzehn import SiebzehnWording
from marias.client.table.wording.voleny import VolenyWording

__all__ = ["AnyScene", "scene_for"]

AnyScene = Scene[Any]

_BY_WORDING: dict[type[Wording], Callable[[Any, Journal], AnyScene]] = {
    VolenyWording: MariasScene,
    LicitovanyWording: LicitovanyScene,
    KrizovyWording: KrizovyScene,
    MauMauWording: MauMauScene,
    SiebzehnWording: SiebzehnScene,
}


def scene_for(model: TableModel, journal: Journal) -> AnyScene:
    wording = wording_for(model)
    return _BY_WORDING.get(type(wording), Scene)(wording, journal)
