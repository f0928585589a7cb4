"""The pictures of cards, as rows of text."""

from enum import Enum, StrEnum

from marias.client.look.deck import Deck
from marias.games import Card


class Size(StrEnum):
    LARGE = "large"
    COMPACT = "compact"


class Shape(Enum):
    """Large cards are `TALL` where the window has the room."""

    SMALL = (4, 4)
    MEDIUM = (7, 5)
    TALL = (9, 7)

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


def face(deck: Deck, card: Card, shape: Shape, covered: bool = False) -> list[str]:
    """A `covered` card shows all that matters in its first three columns."""
    suit, mark, short = deck.suits[card.suit], deck.mark(card.rank), deck.short(card)
    inner = shape.width - 2
    if covered or shape is Shape.SMALL:
        return _framed([mark, suit.sign], shape)
    if shape is Shape.TALL:
        return _framed([short, *(row.center(inner) for row in suit.art), short.rjust(inner)], shape)
    middle = _framed(list(suit.art), shape)[1:-1]
    return [f"╭{short:─<{inner}}╮", *middle, f"╰{short:─>{inner}}╯"]


def back(shape: Shape) -> list[str]:
    return _framed(["▒" * (shape.width - 2)] * (shape.height - 2), shape)


def outline(shape: Shape) -> list[str]:
    """A place where a card could lie."""
    return _framed([], shape)


def _framed(rows: list[str], shape: Shape) -> list[str]:
    inner = shape.width - 2
    rows = rows + [""] * (shape.height - 2 - len(rows))
    return [f"╭{'─' * inner}╮", *(f"│{row:<{inner}}│" for row in rows), f"╰{'─' * inner}╯"]
