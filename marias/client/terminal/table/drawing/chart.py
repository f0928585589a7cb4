"""A small chart of amounts over time."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from marias.client.terminal.table.drawing.surface import Area

_WIDEST_STEP = 6
_FEWEST_ROWS = 3


class Dot(NamedTuple):
    at: int
    """Its place along the chart, from 0."""
    value: float
    mark: str
    style: str


def draw_chart(
    area: Area, lines: Sequence[Sequence[Dot]], label: Callable[[float], str], cursor: int | None
) -> None:
    """Later lines lie over earlier ones. `cursor` is the place that is marked below the chart."""
    dots = [dot for line in lines for dot in line]
    if not dots or area.height < _FEWEST_ROWS:
        return
    low, high = min(0, *(dot.value for dot in dots)), max(0, *(dot.value for dot in dots))
    last_row, last_place = area.height - 2, max(1, *(dot.at for dot in dots))
    margin = max(area.measure(label(low)), area.measure(label(high)))
    plot = area.part(margin + 1, 0)
    step = min(_WIDEST_STEP, (plot.width - 1) / last_place)

    def row_of(value: float) -> int:
        return round((high - value) / ((high - low) or 1) * last_row)

    plot.part(0, row_of(0), round(last_place * step) + 1, 1).fill("faint", "─")
    for value in (0, low, high):
        axis = area.part(0, row_of(value), margin, 1)
        axis.fill()
        axis.write(label(value), "faint", "right")
    for line in lines:
        for one, other in pairwise(line):
            start, end = round(one.at * step), round(other.at * step)
            for x in range(start + 1, end):
                value = one.value + (other.value - one.value) * (x - start) / (end - start)
                plot.part(x, row_of(value), 1, 1).write("·", one.style)
    for dot in dots:
        plot.part(round(dot.at * step), row_of(dot.value), 1, 1).write(dot.mark, dot.style)
    if cursor is not None:
        plot.part(round(cursor * step), last_row + 1, 1, 1).write("▲", "accent")
