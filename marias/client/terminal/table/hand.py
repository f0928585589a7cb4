"""The order of the cards in the hand."""

from collections.abc import Callable, Iterable

from marias.client.terminal.table.preferences import HandOrder
from marias.games import Card, Suit
from marias.text.i18n import N_

ORDER_NAMES = {
    HandOrder.DESCENDING: N_("By suit, high cards first"),
    HandOrder.ASCENDING: N_("By suit, low cards first"),
    HandOrder.BY_RANK: N_("By rank"),
    HandOrder.DEALT: N_("As dealt"),
}
# In a deck of two colours, neighbours differ.
_SUITS = (Suit.CERVENE, Suit.ZELENE, Suit.KULE, Suit.ZALUDY)


def arranged(
    cards: Iterable[Card], order: HandOrder, strength: Callable[[Card], int]
) -> list[Card]:
    keys: dict[HandOrder, Callable[[Card], tuple[int, ...]]] = {
        HandOrder.DESCENDING: lambda card: (_SUITS.index(card.suit), -strength(card)),
        HandOrder.ASCENDING: lambda card: (_SUITS.index(card.suit), strength(card)),
        HandOrder.BY_RANK: lambda card: (strength(card), _SUITS.index(card.suit)),
        HandOrder.DEALT: lambda card: (),
    }
    return sorted(dict.fromkeys(cards), key=keys[order])


def next_order(order: HandOrder) -> HandOrder:
    orders = list(HandOrder)
    return orders[(orders.index(order) + 1) % len(orders)]
