"""Groups of tables that are dealt the same cards, and whose deals are opened together."""

from typing import NamedTuple

import msgspec


class Seal(msgspec.Struct, frozen=True):
    """Keeps a deal or a match out of every list, record, export and sum until its group opens.

    Within a group, deals of the same cards have the same id up to the dot.
    """

    group: str
    open_to_players: bool = False
    """Whether whoever has played the same cards may see the deal before that."""


class GroupOpened(NamedTuple):
    """It is remembered, so a deal of the group that ends later is open too."""

    group: str


class GroupedDeal(NamedTuple):
    deal: str
    table: str
    contract: str
    held: dict[str, str]
    """By name, a key that is equal for all who held the same cards."""
    declarers: tuple[str, ...]
    payments: dict[str, int]


def round_group(tournament: str, number: int) -> str:
    return f"round/{tournament}/{number}"


def day_group(day: int, game: str) -> str:
    return f"day/{day}/{game}"
