"""Cards on a surface."""

from collections.abc import Sequence
from enum import Enum, auto

from marias.client.look import faces
from marias.client.look.deck import ART_WIDTH
from marias.client.look.faces import Shape
from marias.client.terminal.table.drawing.surface import Area
from marias.games import PACK, Card


class Finish(Enum):
    PLAIN = auto()
    CHOSEN = auto()
    DIMMED = auto()


def draw_card(
    area: Area, card: Card, shape: Shape, finish: Finish = Finish.PLAIN, shows: int | None = None
) -> None:
    """Draw at the area's top left. The next card will leave only `shows` columns in sight."""
    deck = area.surface.deck
    shows = shape.width if shows is None else shows
    covered = shows < shape.width - 2
    rows = faces.face(deck, card, shape, covered)
    ink = deck.suits[card.suit].ink
    edge, body = {
        Finish.PLAIN: ("card.edge", f"card.{ink}"),
        Finish.CHOSEN: ("chosen.edge", f"chosen.{ink}"),
        Finish.DIMMED: (f"{area.ground}faint", area.ground + ink),
    }[finish]
    if shows < 3:
        rows = [row[1:] for row in rows]
    _draw_rows(area, rows, edge, body)
    if finish is Finish.DIMMED and not covered and shape is not Shape.SMALL:
        art = deck.suits[card.suit].art
        inside = area.part((shape.width - ART_WIDTH) // 2, (shape.height - len(art)) // 2)
        _draw_rows(inside, list(art), edge, edge)


def draw_back(area: Area, shape: Shape) -> None:
    _draw_rows(area, faces.back(shape), "card.edge", "card.back")


def draw_outline(area: Area, shape: Shape, style: str = "faint") -> None:
    _draw_rows(area, faces.outline(shape), area.ground + style, area.ground + style)


def fan_step(room: int, count: int, shape: Shape, gap: int = 0) -> int:
    """How far apart `count` cards lie in so many columns."""
    return max(2, min(shape.width + gap, (room - shape.width) // max(count - 1, 1)))


def draw_fan(area: Area, cards: Sequence[Card | None], shape: Shape) -> None:
    """Cards in a row, overlapping as far as they must. `None` lies face down."""
    step = fan_step(area.width, len(cards), shape)
    for number, card in enumerate(cards[: len(PACK)]):
        place = area.part(number * step, 0)
        if card is None:
            draw_back(place, shape)
        else:
            draw_card(place, card, shape, shows=step if number < len(cards) - 1 else None)


def draw_tags(area: Area, cards: Sequence[Card | None]) -> None:
    """Cards one row high, for where there is no room for their faces."""
    deck = area.surface.deck
    for card in cards[: len(PACK)]:
        if card is None:
            used = area.write("▒▒", "card.back")
        else:
            used = area.write(deck.short(card), f"card.{deck.suits[card.suit].ink}")
        area = area.part(used.width + 1, 0)


def _draw_rows(area: Area, rows: list[str], edge: str, body: str) -> None:
    for y, row in enumerate(rows[: area.height] if area.width else ()):
        styles = [edge if char in "╭─╮│╰╯" else body for char in row[: area.width]]
        if area.surface.look.ascii:
            row = row.translate(_ASCII_CORNERS)
        shown = area.surface.look.text(row).ljust(len(styles))[: len(styles)]
        area.surface.put(area.x, area.y + y, list(shown), styles)


_ASCII_CORNERS = str.maketrans("╭╮╰╯", "..''")
