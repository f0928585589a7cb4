"""The twelve contracts that can be bid, from the lowest up."""

from collections.abc import Iterator
from typing import NamedTuple

from marias.games import Seat, Suit
from marias.games.marias_core.contract import Contract, Part, Stake

RED = (Suit.CERVENE,)
PLAIN = tuple(suit for suit in Suit if suit not in RED)


class Rung(NamedTuple):
    name: str
    parts: tuple[Part, ...]
    """The main part first."""
    trumps: tuple[Suit, ...] = ()
    """The suits that can be trumps."""

    def suits(self) -> Iterator[tuple[Suit | None, Suit | None]]:
        """Every pair of trumps and helper suit with which this rung can be played."""
        for trumps in self.trumps or (None,):
            if Part.DVE_SEDMY in self.parts:
                yield from ((trumps, helper) for helper in Suit if helper is not trumps)
            else:
                yield trumps, None

    def contract(self, declarer: Seat, trumps: Suit | None, helper: Suit | None) -> Contract:
        main, *seven = map(Stake, self.parts)
        return Contract(self.name, declarer, trumps, main, seven[0] if seven else None, helper)


LADDER = {
    1: Rung("sedma", (Part.HRA, Part.SEDMA), PLAIN),
    2: Rung("sedma", (Part.HRA, Part.SEDMA), RED),
    3: Rung("sto", (Part.STO,), PLAIN),
    4: Rung("stosedma", (Part.STO, Part.SEDMA), PLAIN),
    5: Rung("sto", (Part.STO,), RED),
    6: Rung("stosedma", (Part.STO, Part.SEDMA), RED),
    7: Rung("betl", (Part.BETL,)),
    8: Rung("durch", (Part.DURCH,)),
    9: Rung("dvesedmy", (Part.DVE_SEDMY,), PLAIN),
    10: Rung("dvesedmysto", (Part.STO, Part.DVE_SEDMY), PLAIN),
    11: Rung("dvesedmy", (Part.DVE_SEDMY,), RED),
    12: Rung("dvesedmysto", (Part.STO, Part.DVE_SEDMY), RED),
}
LOWEST_RUNG = min(LADDER)
