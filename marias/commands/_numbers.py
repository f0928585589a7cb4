"""Numbers on the command line."""

import argparse
from collections.abc import Callable

from marias.games.spelling import read_integer


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type."""

    def read(typed: str) -> int:
        try:
            if low <= (number := read_integer(typed.strip())) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number from {low} to {high}")

    return read
