"""Sets of positions, as `marias positions` writes them: one a line, and `#` begins a comment."""

import functools
from collections.abc import Iterable, Iterator
from importlib.resources import files

from marias.protocol.puzzle import BadPuzzle, Puzzle
from marias.text.textfile import BadLine

MAX_POSITIONS = 500


def read_set(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Puzzle]]:
    """From numbered lines, each position with its line's number. Raises `BadLine`."""
    count = 0
    for number, line in lines:
        if not (word := line.partition("#")[0].strip()):
            continue
        if (count := count + 1) > MAX_POSITIONS:
            raise BadLine(number, f"more than {MAX_POSITIONS} positions")
        try:
            yield number, Puzzle.from_word(word)
        except BadPuzzle as error:
            raise BadLine(number, f"not a position: {error}") from None


@functools.cache
def shipped() -> tuple[Puzzle, ...]:
    """The set that comes with the program, the easiest first."""
    lines = (files(__package__) / "positions.txt").read_text("ascii").splitlines()
    return tuple(puzzle for _, puzzle in read_set(enumerate(lines, 1)))
