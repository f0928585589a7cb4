"""How the user likes to play."""

from dataclasses import dataclass
from enum import StrEnum


class HandOrder(StrEnum):
    DESCENDING = "descending"
    ASCENDING = "ascending"
    BY_RANK = "rank"
    DEALT = "dealt"


@dataclass
class Preferences:
    auto_play: bool = False
    """Whether a card is played without asking when it is the only legal move."""
    hand_order: HandOrder = HandOrder.DESCENDING
