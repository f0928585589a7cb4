"""Questions, answers, events and bills in words. Nothing here needs a screen."""

from marias.games import View
from marias.games.krizovy.view import KrizovyView
from marias.games.licitovany.view import LicitovanyView
from marias.games.maumau.view import MauMauView
from marias.games.siebzehn.view import SiebzehnView
from marias.games.voleny.view import VolenyView
from marias.presenters.common import Wording
from marias.presenters.krizovy import KrizovyWording
from marias.presenters.licitovany import LicitovanyWording
from marias.presenters.maumau import MauMauWording
from marias.presenters.siebzehn import SiebzehnWording
from marias.presenters.signs import spelled
from marias.presenters.voleny import VolenyWording
from marias.protocol.table_model import TableModel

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
