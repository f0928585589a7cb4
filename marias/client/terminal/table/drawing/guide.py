"""The guide's words, which stand beside the felt."""

from collections.abc import Sequence

from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.table.drawing.frame import (
    Frame,
    divide,
    draw_aside,
    draw_entries,
    draw_rule,
)
from marias.client.terminal.table.drawing.surface import Area
from marias.games import Rank
from marias.presenters.display import TableDisplay
from marias.presenters.presentation import LogLine
from marias.presenters.signs import THINGS

_WIDTHS = range(28, 44)


def divide_for(whole: Area, *texts: str, other_rows: int) -> Frame:
    """The felt gives way as far as it must for the texts to be shown, with rules between."""
    for width in _WIDTHS:
        frame = divide(whole, side_width=width)
        side = inside(frame.side)
        rows = sum(len(side.wrapped(_for_a_beginner(side, text))) + 1 for text in texts if text)
        if rows - 1 + other_rows <= side.height:
            break
    return frame


def inside(side: Area) -> Area:
    return side.part(0, 0, side.width - 1)


def draw_guide(area: Area, text: str, display: TableDisplay, entries: Sequence[LogLine]) -> None:
    """What room the text leaves goes to the last trick and the history."""
    if text:
        area = draw_text(area, text)
    area = draw_aside(area, display)
    if entries and len(area.wrapped(entries[-1].text)) <= area.height:
        draw_entries(area, entries)


def draw_text(area: Area, text: str) -> Area:
    """Returns what is left under it and its rule."""
    area = area.paragraph(_for_a_beginner(area, text))
    draw_rule(area)
    return area.part(0, 1)


def _for_a_beginner(area: Area, text: str) -> str:
    """A rank is given with the mark that its cards bear."""
    deck = area.surface.deck
    return "".join(
        as_on_the_cards(char, deck) if isinstance(THINGS.get(char), Rank) else char for char in text
    )
