"""Reading the flags. Every start of the program imports this, so it must not import Conch."""

from marias.games.spelling import read_integer


def read_count(typed: str) -> int:
    if (count := read_integer(typed)) < 1:
        raise ValueError(f"it must be at least 1, not {count}")
    return count
