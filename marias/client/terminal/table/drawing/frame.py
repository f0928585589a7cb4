"""The parts of the screen that a live table and a replay share."""

from collections.abc import Sequence
from typing import NamedTuple

from marias.client.look import Size
from marias.client.look.faces import Shape
from marias.client.terminal.table.drawing.cards import draw_tags
from marias.client.terminal.table.drawing.surface import Area, Cells
from marias.presenters.display import (
    TableDisplay,
)
from marias.presenters.presentation import LogLine
from marias.presenters.signs import signs
from marias.text.i18n import _

_ROOM_FOR_TALL_CARDS = (100, 28)
_WIDTH_FOR_A_FULL_SIDE = 116
_SIDE_WIDTH = 26
_PROMPT_ROWS = 2
_ROWS_AROUND_THE_HAND = 2


class Frame(NamedTuple):
    shape: Shape
    header: Area
    felt: Area
    side: Area
    prompt: Area
    buttons: Area
    hand: Area


def divide(whole: Area, hand_rows: int | None = None, side_width: int = _SIDE_WIDTH) -> Frame:
    shape = Shape.MEDIUM
    if whole.surface.look.size is Size.COMPACT:
        shape = Shape.SMALL
    elif whole.width >= _ROOM_FOR_TALL_CARDS[0] and whole.height >= _ROOM_FOR_TALL_CARDS[1]:
        shape = Shape.TALL
    body = whole.part(0, 1)
    hand_rows = hand_rows or shape.height + _ROWS_AROUND_THE_HAND
    left = whole.width - min(max(side_width, whole.width // 4), 44)
    felt_height = body.height - _PROMPT_ROWS - hand_rows
    if shape is Shape.TALL and felt_height < 2 * shape.height:
        shape = Shape.MEDIUM
    full_side = whole.width >= _WIDTH_FOR_A_FULL_SIDE
    below = body.part(0, felt_height, left if full_side else None)
    return Frame(
        shape=shape,
        header=whole.row(0),
        felt=body.part(0, 0, left, felt_height).as_felt(),
        side=body.part(left + 1, 0, height=None if full_side else felt_height),
        prompt=below.part(1, 0, below.width - 2, 1),
        buttons=below.part(1, 1, below.width - 2, 1),
        hand=below.part(1, _PROMPT_ROWS, below.width - 2),
    )


def draw_header(area: Area, display: TableDisplay) -> None:
    """The title gives way to a long headline."""
    inner = area.part(1, 0, area.width - 2)
    title, headline = display.title, display.headline
    if inner.measure(headline) > inner.width:
        headline = display.brief_headline
    used = inner.write(headline or title, "title")
    if headline and used.width + inner.measure(title) + 2 <= inner.width:
        inner.write(title, "faint", "right")


def draw_rule(area: Area) -> None:
    area.row(0).fill("faint", "─")


def draw_entries(area: Area, entries: Sequence[LogLine], stress_last: bool = True) -> None:
    """As many of the last entries as fit whole."""
    shown: list[tuple[LogLine, list[Cells]]] = []
    room = area.height
    for entry in reversed(entries):
        rows = area.wrapped(entry.text)
        if len(rows) > room and shown:
            break
        shown.append((entry, rows))
        room -= len(rows)
    y = 0
    for age, (entry, rows) in reversed(list(enumerate(shown))):
        style = "faint" if age and stress_last else "text"
        for cells in rows:
            area.row(y).write_cells(cells, "accent" if entry.notable else style)
            y += 1


def draw_aside(area: Area, display: TableDisplay) -> Area:
    """Returns the room that is left below."""
    if display.last_trick:
        cards = [laid.card for laid in display.last_trick.cards]
        beside = area.part(area.write(_("Last trick"), "faint").width + 1, 0)
        if area.measure(signs(cards)) > beside.width:
            beside = area = area.part(0, 1)
        draw_tags(beside, cards)
        area = area.part(0, 1)
    if display.aside:
        used = area.write(display.aside.label, "faint")
        area.part(used.width + 1, 0).write(signs(display.aside.cards))
        area = area.part(0, 1)
    return area
