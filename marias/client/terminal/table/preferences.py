"""How the user likes to play."""

from dataclasses import dataclass

from marias.presenters.hand import HandOrder
from marias.text.i18n import N_

ORDER_NAMES = {
    HandOrder.DESCENDING: N_("By suit, high cards first"),
    HandOrder.ASCENDING: N_("By suit, low cards first"),
    HandOrder.BY_RANK: N_("By rank"),
    HandOrder.DEALT: N_("As dealt"),
}


@dataclass
class Preferences:
    auto_play: bool = False
    """Whether a card is played without asking when it is the only legal move."""
    guide: bool = False
    """Whether each move comes with advice, at a table of Mariáš that allows hints."""
    hand_order: HandOrder = HandOrder.DESCENDING

    def sort_differently(self) -> None:
        orders = list(HandOrder)
        self.hand_order = orders[(orders.index(self.hand_order) + 1) % len(orders)]
