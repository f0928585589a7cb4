"""A finished match as data: its result and its score sheet. All amounts are in units."""

import msgspec

from marias.protocol.stake import Money
from marias.protocol.table import MatchEnd, SheetRow

NO_STAKE = "none"


class MatchRecord(msgspec.Struct, frozen=True):
    id: str
    game: str
    rules: tuple[str, ...]
    stake: str
    """What a unit is worth, as `Money` writes it, or `NO_STAKE`."""
    ended: int
    why: MatchEnd
    totals: dict[str, int]
    payments: tuple[tuple[str, str, int], ...]
    """Who pays whom, and how much."""
    rows: tuple[SheetRow, ...]

    @property
    def deals(self) -> int:
        """The sheet of a very long match lacks its first rows."""
        return self.rows[-1].number if self.rows else 0

    @property
    def unit(self) -> Money | None:
        return None if self.stake == NO_STAKE else Money.parse(self.stake)

    def balance_of(self, name: str) -> int:
        """What the payments bring the player, or cost them."""
        received = sum(units for _, payee, units in self.payments if payee == name)
        return received - sum(units for payer, _, units in self.payments if payer == name)
