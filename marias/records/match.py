"""A finished match as data: its result and its score sheet. All amounts are in units."""

import msgspec

NO_STAKE = "none"


class SheetRow(msgspec.Struct, frozen=True):
    deal: str
    """The deal's id. It is empty for a payment outside any deal."""
    contract: str
    declarers: tuple[str, ...]
    fleks: int
    amounts: dict[str, int]


class MatchRecord(msgspec.Struct, frozen=True):
    id: str
    game: str
    rules: tuple[str, ...]
    stake: str
    """What a unit is worth, as the table's term has it, or `NO_STAKE`."""
    ended: int
    totals: dict[str, int]
    payments: tuple[tuple[str, str, int], ...]
    """Who pays whom, and how much."""
    rows: tuple[SheetRow, ...]
