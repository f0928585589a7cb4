"""A grid of cells that clips whatever is painted on it, and remembers what can be clicked."""

import functools
import itertools
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Literal

import urwid

from marias.client.look import Deck, Look
from marias.client.look.cells import glyphs
from marias.client.look.cells import width as width_of
from marias.client.look.writing import written
from marias.games import Card, Suit
from marias.presenters.signs import THINGS, TIE
from marias.text.i18n import current_locale

Cell = tuple[str, str]
"""A character with its accents, and its ink if any. An empty one follows a wide one."""
Cells = tuple[Cell, ...]
Align = Literal["left", "center", "right"]

_LONGEST_GLYPH = 12


class Surface:
    def __init__(self, width: int, height: int, look: Look, deck: Deck) -> None:
        self.look, self.deck = look, deck
        self._width, self._height = width, height
        self._chars = [[" "] * width for _ in range(height)]
        self._styles = [["text"] * width for _ in range(height)]
        # An area refers to its surface, so keeping one here would make every frame a cycle.
        self._targets: list[tuple[range, range, Hashable]] = []

    @property
    def whole(self) -> "Area":
        return Area(self, 0, 0, self._width, self._height)

    def put(self, x: int, y: int, chars: list[str], styles: list[str]) -> None:
        row, end = self._chars[y], x + len(chars)
        # Half of a wide character must not outlive its other half.
        if x and not row[x]:
            row[x - 1] = " "
        if end < len(row) and not row[end]:
            row[end] = " "
        row[x:end], self._styles[y][x:end] = chars, styles

    def add_target(self, area: "Area", target: Hashable) -> None:
        columns, rows = range(area.x, area.x + area.width), range(area.y, area.y + area.height)
        self._targets.append((columns, rows, target))

    def target_at(self, x: int, y: int) -> Hashable:
        on_top = (target for xs, ys, target in reversed(self._targets) if x in xs and y in ys)
        return next(on_top, None)

    def canvas(self) -> urwid.TextCanvas:
        encoding = "utf-8" if urwid.get_encoding_mode() == "utf8" else "ascii"
        rows, attributes = [], []
        for chars, styles in zip(self._chars, self._styles, strict=True):
            runs, at = [], 0
            for style, cells in itertools.groupby(styles):
                count = len(list(cells))
                runs.append((style, "".join(chars[at : at + count]).encode(encoding, "replace")))
                at += count
            rows.append(b"".join(text for _, text in runs))
            row: list[tuple[Hashable, int]] = [(style, len(text)) for style, text in runs if text]
            attributes.append(row)
        return urwid.TextCanvas(rows, attributes, maxcol=self._width, check_width=False)


@dataclass(frozen=True)
class Area:
    """A rectangle of a surface. Its `ground` picks the palette's entries: `felt.` or none."""

    surface: Surface
    x: int
    y: int
    width: int
    height: int
    ground: str = ""

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Area":
        """As much of that rectangle as lies in this one. Without a size it reaches the edge."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else max(0, min(width, self.width - x))
        height = self.height - y if height is None else max(0, min(height, self.height - y))
        return Area(self.surface, self.x + x, self.y + y, width, height, self.ground)

    def middle(self, width: int, height: int) -> "Area":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def row(self, y: int) -> "Area":
        return self.part(0, y, height=1)

    def as_felt(self) -> "Area":
        felt = replace(self, ground="felt.")
        felt.fill()
        return felt

    def on_click(self, target: Hashable) -> None:
        self.surface.add_target(self, target)

    def fill(self, style: str = "text", char: str = " ") -> None:
        chars = [self.surface.look.text(char)] * self.width
        for y in range(self.y, self.y + self.height) if self.width else ():
            self.surface.put(self.x, y, chars, [self._entry(style)] * self.width)

    def measure(self, text: str) -> int:
        return len(self._cells(text))

    def write(self, text: str, style: str = "text", align: Align = "left") -> "Area":
        """Write in the first row, with an ellipsis if it is too short. Returns the cells used."""
        return self.write_cells(self._cells(text), style, align)

    def write_cells(self, cells: Cells, style: str = "text", align: Align = "left") -> "Area":
        if len(cells) > self.width > 0:
            keep = self.width - 1 - (cells[self.width - 1][0] == "")
            cells = cells[:keep] + self._cells("…")
        spare = self.width - len(cells)
        used = self.part({"left": 0, "center": spare // 2, "right": spare}[align], 0, len(cells), 1)
        if used.width and used.height:
            entry, inked = self._entry(style), style in _GROUNDED
            styles = [self.ground + ink if ink and inked else entry for _, ink in cells]
            chars = [" " if char == TIE else char for char, _ in cells]
            self.surface.put(used.x, used.y, chars, styles)
        return used

    def wrapped(self, text: str) -> list[Cells]:
        cells, rows = self._cells(text), []
        while len(cells) > self.width > 1:
            backwards = range(self.width, 0, -1)
            spaces = (at for gap in (" ", TIE) for at in backwards if cells[at] == (gap, ""))
            cut = next(spaces, self.width - (cells[self.width][0] == ""))
            rows.append(cells[:cut])
            cells = cells[cut + (cells[cut][0] in (" ", TIE)) :]
        return [*rows, cells]

    def paragraph(self, text: str, style: str = "text", align: Align = "left") -> "Area":
        """Write with line breaks. Returns the room that is left below."""
        rows = self.wrapped(text)
        for y, cells in enumerate(rows):
            self.row(y).write_cells(cells, style, align)
        return self.part(0, len(rows))

    def _entry(self, style: str) -> str:
        return self.ground + style if style in _GROUNDED else style

    def _cells(self, text: str) -> Cells:
        return _cells(text, self.surface.look, self.surface.deck, current_locale().language)


_GROUNDED = frozenset(("text", "title", "faint", "accent", "good", "bad"))


@functools.lru_cache(maxsize=2048)
def _cells(text: str, look: Look, deck: Deck, language: str) -> Cells:
    """The language names the signs, so the cache must tell one from another."""
    cells: list[Cell] = []
    for is_sign, chars in itertools.groupby(text, THINGS.__contains__):
        if not is_sign:
            _append(cells, TIE.join(map(look.text, "".join(chars).split(TIE))), "")
            continue
        for thing in map(THINGS.__getitem__, chars):
            suit = thing.suit if isinstance(thing, Card) else thing
            ink = deck.suits[suit].ink if isinstance(suit, Suit) else ""
            _append(cells, look.text(written(thing, deck)), ink)
    return tuple(cells)


def _append(cells: list[Cell], text: str, ink: str) -> None:
    for glyph in glyphs(text):
        if size := width_of(glyph):
            cells += [(glyph[:_LONGEST_GLYPH], ink), *[("", ink)] * (size - 1)]
