"""What the contracts of licitovaný tell a player who might lay down."""

from collections.abc import Iterator

from marias.games.licitovany.dve_sedmy import DEADLY_HELPERS
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.contract import Contract, Part
from marias.games.marias_core.early_end.hook import early_end_with
from marias.games.marias_core.early_end.inference import with_passes, with_sevens
from marias.games.marias_core.early_end.masks import SUITS
from marias.games.marias_core.early_end.unseen import Unseen


def clues(view: LicitovanyView, contract: Contract, unseen: Unseen) -> Iterator[Unseen]:
    """Sevens announced beside a sto tell nothing: the declarer need not have them."""
    if contract.main.part is Part.HRA:
        unseen = with_passes(
            view, contract, with_sevens(view, contract, unseen), contract.declarers
        )
    elif contract.main.part is Part.DVE_SEDMY and contract.helper is not None:
        # A missing seven, or four helpers in one hand, would have ended the deal at once.
        unseen = with_sevens(view, contract, unseen)
        plays = [play for t in view.tricks for play in zip(t.seats, t.cards, strict=True)]
        plays += (view.trick or {}).items()
        helpers = [seat for seat, card in plays if card.suit is contract.helper]
        for seat in view.order:
            if seat != contract.declarer:
                most = DEADLY_HELPERS - 1 - helpers.count(seat)
                unseen = unseen.limited(seat, SUITS[contract.helper], most)
    yield unseen


EARLY_END = early_end_with(clues)
