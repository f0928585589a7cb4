"""How a game looks and reads: a presenter words it, and lays it out as a value that screens draw.

The names exported here are the public API for writing a presenter.
"""

from marias.presenters.display import (
    Bill,
    BillRow,
    CardGroup,
    LadderCentre,
    LaidCard,
    ListCentre,
    Note,
    PilesCentre,
    Plate,
    TrickCentre,
)
from marias.presenters.presenter import Presenter
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign, signs
from marias.text.i18n import _, ngettext

__all__ = [
    "Bill",
    "BillRow",
    "CardGroup",
    "LadderCentre",
    "LaidCard",
    "ListCentre",
    "Note",
    "PilesCentre",
    "Plate",
    "Presenter",
    "RulesSection",
    "TrickCentre",
    "_",
    "ngettext",
    "sign",
    "signs",
]
