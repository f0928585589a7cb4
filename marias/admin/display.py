"""How values are shown to the administrator."""

import pprint
import re
import unicodedata
from collections.abc import Sequence
from typing import TypeGuard

from marias.wire.text import printable

_BETWEEN_LAYOUT = re.compile(r"[^\n\t]+")


def harmless(text: str) -> str:
    """The text with its lines and tabs, but nothing else that could steer a terminal."""
    return _BETWEEN_LAYOUT.sub(lambda match: printable(match[0]), text)


def columns_taken(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def shown(value: object) -> str:
    """Text as it is, a record or a list of like records as a table, and the rest as Python."""
    if isinstance(value, str):
        return value
    if _is_record(value):
        return aligned([[key, _cell(item)] for key, item in value.items()])
    if isinstance(value, list) and value and all(map(_is_record, value)):
        keys = value[0].keys()
        if all(row.keys() == keys for row in value):
            return aligned([list(keys), *([_cell(row[key]) for key in keys] for row in value)])
    return pprint.pformat(value, sort_dicts=False)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(columns_taken, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - columns_taken(cell))
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    )


def _is_record(value: object) -> TypeGuard[dict[str, object]]:
    return (
        isinstance(value, dict)
        and bool(value)
        and all(isinstance(key, str) and key.isidentifier() for key in value)
    )


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value)) or "-"
    return "-" if value is None else printable(str(value))
