"""CSV that a spreadsheet in the reader's language opens rightly, with no questions asked."""

import codecs
import csv
import functools
import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import BinaryIO

from marias.games.spelling import fold
from marias.text.amounts import decimal_mark, format_amount
from marias.text.dates import month_numbers

_TRUTH_VALUES = frozenset({"true", "false", "pravda", "nepravda", "wahr", "falsch"})
_LONGEST_UNIT = 4
"""Beside digits, so few letters may be a currency, an exponent, `am` or a Roman month."""
_FORMULA_OR_NUMBER = re.compile(r"[-+=@\s].*|[0-9][0-9e.]*", re.DOTALL)
_months = functools.cache(month_numbers)


class UserText(str):
    """Text that a user chose. It may look like anything."""


Cell = str | int | Decimal | datetime | None


class CsvWriter:
    def __init__(self, file: BinaryIO, headings: Iterable[str]) -> None:
        # Without a byte-order mark, Excel takes the file to be in the system's old code page.
        text = codecs.getwriter("utf-8-sig")(file)
        self._rows = csv.writer(text, delimiter=";" if decimal_mark() == "," else ",")
        self.write(headings)

    def write(self, cells: Iterable[Cell]) -> None:
        self._rows.writerow(map(_written, cells))


def _written(cell: Cell) -> str | int | None:
    """Quotes do not stop a spreadsheet from guessing. An apostrophe does."""
    match cell:
        case UserText():
            return f"'{cell}" if _could_be_misread(cell) else cell
        case str():
            return f"'{cell}" if _FORMULA_OR_NUMBER.fullmatch(cell) else cell
        case Decimal():
            return format_amount(cell, grouped=False)
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M:%S}"
    return cell


def _could_be_misread(name: str) -> bool:
    folded = fold(name)
    if not folded[:1].isalpha() or folded in _TRUTH_VALUES:
        return True
    words = re.findall(r"[^\W\d_]+", folded)
    return any(map(str.isdigit, folded)) and all(
        len(word) <= _LONGEST_UNIT or word in _months() for word in words
    )
