"""A day as people type it: in ISO order, or as in Czech, Slovak and German."""

import re
from datetime import date

from marias.games.spelling import fold
from marias.text.i18n import LANGUAGES

_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)", re.ASCII)
_DAY_FIRST = re.compile(r"(\d\d?) ?\. ?(\d\d?) ?\. ?(\d{4}|\d\d)", re.ASCII)
_MONTH_NAMED = re.compile(r"(\d\d?)[. ]+([a-z]+)[. ]+(\d{4})", re.ASCII)
_EITHER_ORDER = re.compile(r"(\d\d?)[-/ ](\d\d?)[-/ ](\d{4})", re.ASCII)
_MONTHS = 12
_EXAMPLES = "write it as 2026-12-24 or 24. 12. 2026"


def read_date(typed: str) -> date:
    """Raises `ValueError`, also for a date such as 1/2/2026, which is two days to two readers."""
    year, month, day = _numbers(" ".join(fold(typed[:40]).split()))
    try:
        return date(year, month, day)
    except ValueError:
        raise ValueError(f"{year} has no day {day} in month {month}; {_EXAMPLES}") from None


def month_numbers() -> dict[str, int]:
    """By the folded names and abbreviations of the months, in all our languages."""
    # It takes long to load, and most dates name no month.
    from babel.dates import get_month_names

    return {
        fold(name).rstrip("."): number
        for language in LANGUAGES
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        )
        for number, name in names.items()
    }


def _numbers(text: str) -> tuple[int, int, int]:
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, found.groups()))
        return year, month, day
    if found := _DAY_FIRST.fullmatch(text):
        return int(f"20{found[3]}"[-4:]), int(found[2]), int(found[1])
    if (found := _MONTH_NAMED.fullmatch(text)) and (named := month_numbers().get(found[2])):
        return int(found[3]), named, int(found[1])
    if found := _EITHER_ORDER.fullmatch(text):
        first, second, year = map(int, found.groups())
        if first != second and max(first, second) <= _MONTHS:
            one, other = f"{year}-{second:02}-{first:02}", f"{year}-{first:02}-{second:02}"
            raise ValueError(f"{text} is ambiguous; write {one} or {other}")
        return year, min(first, second), max(first, second)
    raise ValueError(f"{text!r} is not a date with its year; {_EXAMPLES}")
