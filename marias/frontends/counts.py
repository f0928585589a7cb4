"""Reading a flag that takes a count. Every start of the program imports this."""

import contextlib

from marias.games.spelling import read_integer


def read_count(typed: str, most: int = 10**9) -> int:
    with contextlib.suppress(ValueError):
        if 1 <= (count := read_integer(typed)) <= most:
            return count
    raise ValueError(f"it must be a whole number from 1 to {most}, not {typed!r}")
