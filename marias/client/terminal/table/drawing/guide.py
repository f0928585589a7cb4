"""The guide's words, which stand beside the felt."""

from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.table.drawing.frame import Frame, divide
from marias.client.terminal.table.drawing.surface import Area
from marias.games import Rank
from marias.presenters.signs import THINGS

_WIDTHS = range(28, 44)


def divide_for(whole: Area, text: str, other_rows: int) -> Frame:
    """The felt gives way as far as it must for the whole text to be shown."""
    for width in _WIDTHS:
        frame = divide(whole, side_width=width)
        side = inside(frame.side)
        if len(side.wrapped(_for_a_beginner(side, text))) + other_rows <= side.height:
            break
    return frame


def inside(side: Area) -> Area:
    return side.part(0, 0, side.width - 1)


def draw_guide(area: Area, text: str) -> Area:
    """Returns the room that is left below."""
    return area.paragraph(_for_a_beginner(area, text))


def _for_a_beginner(area: Area, text: str) -> str:
    """A rank is given with the mark that its cards bear."""
    deck = area.surface.deck
    return "".join(
        as_on_the_cards(char, deck) if isinstance(THINGS.get(char), Rank) else char for char in text
    )
