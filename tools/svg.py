"""An emulated terminal's screen as SVG. Lines and blocks are shapes, so no font leaves gaps."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import TypeVar

from pyte.screens import Char, Screen

T = TypeVar("T")
Cells = Sequence[Char]
Rows = Sequence[Cells]

WIDTH, HEIGHT = 10, 20
"""Of a cell."""

_FONT = "font:16.5px 'DejaVu Sans Mono',Menlo,Consolas,monospace;font-variant-emoji:text"
_BASELINE = 15.5
_NAMED = {
    "black": "000000",
    "red": "cd0000",
    "green": "00a000",
    "brown": "cdcd00",
    "blue": "0000ee",
    "magenta": "cd00cd",
    "cyan": "00cdcd",
    "white": "e5e5e5",
}
# Paths from a cell's centre.
_LINES = {
    "─": "m-5 0h10",
    "│": "m0-10v20",
    "┌": "m5 0h-5v10",
    "┐": "m-5 0h5v10",
    "└": "m5 0h-5v-10",
    "┘": "m-5 0h5v-10",
    "╭": "m5 0q-5 0-5 5v5",
    "╮": "m-5 0q5 0 5 5v5",
    "╰": "m5 0q-5 0-5-5v-5",
    "╯": "m-5 0q5 0 5-5v-5",
}
# Top, height and opacity.
_BLOCKS = {"█": (0, 20, 1), "▀": (0, 10, 1), "▄": (10, 10, 1), "▓": (0, 20, 0.7), "▒": (0, 20, 0.5)}


def svg_of(screen: Screen, title: str) -> str:
    rows = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    width, height = screen.columns * WIDTH, screen.lines * HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img"><title>{escape(title)}</title>',
        f"<style>text{{{_FONT};text-anchor:middle}}.b{{font-weight:bold}}</style>",
        '<g shape-rendering="crispEdges">',
        *_paths('fill="#{}"', _backgrounds(rows)),
        *_paths('fill="#{0[0]}" opacity="{0[1]}"', _blocks(rows)),
        '</g><g fill="none">',
        *_paths('stroke="#{}"', _lines(rows)),
        "</g>",
        *_texts(rows),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _colours(cell: Char) -> tuple[str, str]:
    """Ink and paper."""
    ink, paper = (
        _NAMED.get(name.removeprefix("bright"), name) if name != "default" else _NAMED[usual]
        for name, usual in ((cell.fg, "white"), (cell.bg, "black"))
    )
    return (paper, ink) if cell.reverse else (ink, paper)


def _runs(rows: Rows, key: Callable[[Char], T]) -> Iterator[tuple[T, int, int, Cells]]:
    """Each stretch of a row with one key, as the key, its corner and its cells."""
    for y, row in enumerate(rows):
        for value, run in itertools.groupby(enumerate(row), lambda entry: key(entry[1])):
            xs, cells = zip(*run, strict=True)
            yield value, xs[0] * WIDTH, y * HEIGHT, cells


def _paths(attributes: str, strokes: Iterable[tuple[object, str]]) -> list[str]:
    by_style = defaultdict[object, str](str)
    for style, stroke in strokes:
        by_style[style] += stroke
    return [f'<path {attributes.format(style)} d="{path}"/>' for style, path in by_style.items()]


def _box(x: int, y: int, cells: Cells, height: int) -> str:
    return f"M{x} {y}h{len(cells) * WIDTH}v{height}H{x}z"


def _backgrounds(rows: Rows) -> Iterator[tuple[str, str]]:
    for paper, x, y, cells in _runs(rows, lambda cell: _colours(cell)[1]):
        yield paper, _box(x, y, cells, HEIGHT)


def _shapes(rows: Rows, known: Mapping[str, T]) -> Iterator[tuple[T, str, int, int, Cells]]:
    for (char, ink), x, y, cells in _runs(rows, lambda cell: (cell.data, _colours(cell)[0])):
        if char in known:
            yield known[char], ink, x, y, cells


def _blocks(rows: Rows) -> Iterator[tuple[tuple[str, float], str]]:
    for (top, height, opacity), ink, x, y, cells in _shapes(rows, _BLOCKS):
        yield (ink, opacity), _box(x, y + top, cells, height)


def _lines(rows: Rows) -> Iterator[tuple[str, str]]:
    for stroke, ink, x, y, cells in _shapes(rows, _LINES):
        for left in range(x, x + len(cells) * WIDTH, WIDTH):
            yield ink, f"M{left + WIDTH // 2} {y + HEIGHT // 2}{stroke}"


def _texts(rows: Rows) -> Iterator[str]:
    """Each letter has its own position, so the width of the reader's font does not matter."""
    for (ink, bold), x, y, cells in _runs(rows, lambda cell: (_colours(cell)[0], cell.bold)):
        letters = {
            x + at * WIDTH + WIDTH // 2: cell.data
            for at, cell in enumerate(cells)
            if cell.data.strip() and cell.data not in _LINES and cell.data not in _BLOCKS
        }
        if letters:
            style = f'fill="#{ink}"' + ' class="b"' * bold
            place = f'x="{" ".join(map(str, letters))}" y="{y + _BASELINE}"'
            yield f"<text {place} {style}>{escape(''.join(letters.values()))}</text>"
