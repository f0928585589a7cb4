"""What the called card and an open betl tell a player of křížový who might lay down or give up."""

from collections.abc import Iterator

from marias.games.krizovy.view import KrizovyView
from marias.games.marias_core.contract import Contract, Side
from marias.games.marias_core.early_end.giving_up import may_give_up
from marias.games.marias_core.early_end.hook import early_end_with
from marias.games.marias_core.early_end.inference import with_passes, with_sevens
from marias.games.marias_core.early_end.masks import MASKS
from marias.games.marias_core.early_end.unseen import Unseen


def clues(view: KrizovyView, contract: Contract, unseen: Unseen) -> Iterator[Unseen]:
    masks = MASKS[contract.trumps]
    for seat, hand in view.open_hands.items():
        unseen = unseen.given(seat, holds=masks.of(hand))
    if view.called is None:
        yield unseen
        return
    unseen = with_sevens(view, contract, unseen)
    for holder in view.order:
        if view.sides.get(holder) is not Side.DEFENCE and contract.partner in (None, holder):
            called = unseen.given(holder, holds=masks.bit[view.called])
            yield with_passes(view, contract, called, (contract.declarer, holder))


def _may_give_up(view: KrizovyView) -> bool:
    """A forhont who cannot tell the sides yet has a partner."""
    return len(view.sides) == len(view.order) and may_give_up(view)


EARLY_END = early_end_with(clues)._replace(may_give_up=_may_give_up)
