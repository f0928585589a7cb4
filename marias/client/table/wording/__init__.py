"""Questions, answers, events and bills in words. Nothing here needs a screen."""

from marias.client.table.model import TableModel
from marias.client.table.wording.common import Wording
from marias.client.table.wording.krizovy import KrizovyWording
from marias.client.table.wording.licitovany import LicitovanyWording
from marias.client.table.wording.maumau import MauMauWording
from marias.client.table.wording.siebzehn import SiebzehnWording
from marias.client.table.wording.signs import spelled
from marias.client.table.wording.voleny import VolenyWording
from marias.games import View
from marias.games.krizovy.view import KrizovyView
from marias.games.licitovany.view import LicitovanyView
from marias.games.maumau.view import MauMauView
from marias.games.siebzehn.view import SiebzehnView
from marias.games.voleny.view import VolenyView

__all__ = ["Wording", "spelled", "wording_for"]

_BY_VIEW: dict[type[View], type[Wording]] = {
    VolenyView: VolenyWording,
    LicitovanyView: LicitovanyWording,
    KrizovyView: KrizovyWording,
    MauMauView: MauMauWording,
    SiebzehnView: SiebzehnWording,
}


def wording_for(model: TableModel) -> Wording:
    """Ask again once the model has heard the table's rules."""
    return _BY_VIEW.get(type(model.blank_view()), Wording)(model)
