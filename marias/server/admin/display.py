"""How values are shown to the administrator."""

import itertools
import pprint
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeGuard

from marias.protocol.content import printable
from marias.server.admin.layout import GAP, Rows, WindowSize, aligned, columns_taken, fits

_BETWEEN_LAYOUT = re.compile(r"[^\n\t]+")
_FEWEST_ROWS_A_PAGE = 10


class Tabulated:
    """Rows of text that are shown in columns, without a heading."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows

    def rows_in(self, window: WindowSize | None) -> Rows:
        return self.rows

    def __repr__(self) -> str:
        return shown(self)


def harmless(text: str) -> str:
    """The text with its lines and tabs, but nothing else that could steer a terminal."""
    return _BETWEEN_LAYOUT.sub(lambda match: printable(match[0]), text)


def shown(value: object, window: WindowSize | None = None) -> str:
    """Text as it is, a record or a list of like records as a table, and the rest as Python.

    Without a window, each row of a table is one line, however long.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, Tabulated):
        return "\n".join(_lines(value.rows_in(window), window))
    if _is_record(value):
        return "\n\n".join(map("\n".join, _paragraphs(value, window)))
    if _is_table(value):
        return "\n".join(_table(value, window))
    return pprint.pformat(value, sort_dicts=False)


def _paragraphs(record: dict[str, Any], window: WindowSize | None) -> Iterator[Iterable[str]]:
    """A line for each field, except that a block stands under its name."""
    inset = window and window._replace(columns=window.columns - len(GAP))
    for are_blocks, fields in itertools.groupby(record.items(), lambda field: _is_block(field[1])):
        if not are_blocks:
            yield _lines([[key, _cell(value)] for key, value in fields], window)
            continue
        for key, items in fields:
            if _is_table(items):
                lines = _table(items, inset)
            else:
                lines = _lines([[_cell(item)] for item in items], inset)
            yield [key, *(GAP + line for line in lines)]


def _table(records: Sequence[dict[str, object]], window: WindowSize | None) -> Iterator[str]:
    """A long table repeats its heading on every screenful, and ends with its length."""
    keys = list(records[0])
    cells = [[_cell(record[key]) for key in keys] for record in records]
    if window and not fits([keys, *cells], window):
        yield from _one_by_one(keys, cells, window)
        return
    heading, *rows = aligned([keys, *cells], window)
    is_long = window is not None and sum(map(len, rows)) >= window.rows - 1
    page = max(window.rows - 3, _FEWEST_ROWS_A_PAGE) if window and is_long else None
    yield from heading
    lines_under_heading = 0
    for row in rows:
        if page and lines_under_heading and lines_under_heading + len(row) > page:
            yield from heading
            lines_under_heading = 0
        yield from row
        lines_under_heading += len(row)
    if is_long:
        yield f"({len(rows):,} rows)"


def _one_by_one(keys: list[str], rows: list[list[str]], window: WindowSize) -> Iterator[str]:
    rule = "-" * max(map(columns_taken, keys))
    for cells in rows:
        yield rule
        yield from _lines(list(zip(keys, cells, strict=True)), window)


def _lines(rows: Rows, window: WindowSize | None) -> Iterator[str]:
    return itertools.chain.from_iterable(aligned(rows, window))


def _is_record(value: object) -> TypeGuard[dict[str, object]]:
    return (
        isinstance(value, dict)
        and bool(value)
        and all(isinstance(key, str) and key.isidentifier() for key in value)
    )


def _is_table(value: object) -> TypeGuard[list[dict[str, object]]]:
    return (
        isinstance(value, list)
        and bool(value)
        and all(_is_record(row) and row.keys() == value[0].keys() for row in value)
    )


def _is_block(value: object) -> bool:
    """Whether it is a table, or lines of text, which commas would not tell apart."""
    if not isinstance(value, list):
        return False
    return _is_table(value) or any(isinstance(item, str) and " " in item for item in value)


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{_cell(key)}={_cell(item)}" for key, item in value.items()) or "-"
    if isinstance(value, list):
        return ", ".join(map(_cell, value)) or "-"
    return "-" if value is None else printable(str(value))
