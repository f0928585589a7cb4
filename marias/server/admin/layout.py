"""Setting text in columns, within the width of a terminal."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeAlias

import wcwidth

Rows: TypeAlias = Sequence[Sequence[str]]

GAP = "  "
_NARROWEST_WINDOW, _NARROWEST_COLUMN = 10, 12


class WindowSize(NamedTuple):
    columns: int = 80
    rows: int = 24

    @classmethod
    def reported(cls, columns: int, rows: int) -> Self:
        """A terminal that does not know its size says zero."""
        usual = cls()
        return cls(max(columns or usual.columns, _NARROWEST_WINDOW), rows or usual.rows)


def columns_taken(text: str) -> int:
    return wcwidth.width(text, control_codes="ignore")


def aligned(rows: Rows, window: WindowSize | None = None) -> list[list[str]]:
    """The lines of each row. It has several where a cell is wrapped to fit the window."""
    widths = _widths(rows, window)
    return [
        [
            GAP.join(map(_padded, pieces, widths)).rstrip()
            for pieces in itertools.zip_longest(*map(_wrapped, row, widths), fillvalue="")
        ]
        for row in rows
    ]


def fits(rows: Rows, window: WindowSize) -> bool:
    return _span(_widths(rows, window)) <= window.columns


def side_by_side(words: Sequence[str], window: WindowSize) -> list[str]:
    width = max(map(columns_taken, words))
    abreast = max(window.columns // (width + len(GAP)), 1)
    return [
        GAP.join(_padded(word, width) for word in words[start : start + abreast]).rstrip()
        for start in range(0, len(words), abreast)
    ]


def _widths(rows: Rows, window: WindowSize | None) -> list[int]:
    """The widest columns give way first, but none becomes too narrow to read."""
    widths = [max(map(columns_taken, column)) for column in zip(*rows, strict=True)]
    if window is None:
        return widths
    widest = max(min(max(widths, default=0), window.columns), _NARROWEST_COLUMN)
    while True:
        widths = [min(width, widest) for width in widths]
        if _span(widths) <= window.columns or widest == _NARROWEST_COLUMN:
            return widths
        widest -= 1


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - columns_taken(text))


def _wrapped(text: str, width: int) -> list[str]:
    if columns_taken(text) <= width:
        return [text]
    return wcwidth.wrap(text, width, break_on_hyphens=False) or [""]
