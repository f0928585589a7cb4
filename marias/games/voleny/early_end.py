"""What the bidding of volený tells a player who might lay down."""

from collections.abc import Iterator

from marias.games.marias_core.contract import Contract, Part, Side
from marias.games.marias_core.early_end.hook import early_end_with
from marias.games.marias_core.early_end.inference import MARRIAGES, with_passes, with_sevens
from marias.games.marias_core.early_end.masks import MASKS
from marias.games.marias_core.early_end.unseen import Unseen
from marias.games.voleny.view import VolenyView


def clues(view: VolenyView, contract: Contract, unseen: Unseen) -> Iterator[Unseen]:
    declarer = contract.declarer
    unseen = with_passes(view, contract, with_sevens(view, contract, unseen), [declarer])
    named_sto = (contract.main.part, contract.main.owner) == (Part.STO, Side.DECLARER)
    if not named_sto or declarer in (view.seat, *(marriage.seat for marriage in view.marriages)):
        yield unseen
        return
    # A sto needs a marriage, and the declarer has yet to show one.
    for marriage in map(MASKS[contract.trumps].of, MARRIAGES.values()):
        if unseen.open_to(declarer) & marriage == marriage:
            yield unseen.given(declarer, holds=marriage)


EARLY_END = early_end_with(clues)
