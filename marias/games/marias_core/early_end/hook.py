"""What a variant gives to the table."""

from functools import partial

from marias.games.game import EarlyEnd
from marias.games.marias_core.early_end.claim import may_claim, moves_after_claim
from marias.games.marias_core.early_end.giving_up import give_up, may_give_up
from marias.games.marias_core.early_end.inference import Clues


def early_end_with(clues: Clues) -> EarlyEnd:
    return EarlyEnd(
        partial(may_claim, clues), partial(moves_after_claim, clues), may_give_up, give_up
    )
