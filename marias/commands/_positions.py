"""What `marias practice` and `marias positions` share."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from marias.commands import CommandError
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.text.paths import expanded
from marias.text.textfile import BadLine, read_lines

if TYPE_CHECKING:
    from marias.protocol.puzzle import Puzzle

GAMES = ("voleny", "licitovany", "krizovy")
_LONGEST_LINE = 4096


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", type=lambda typed: fold(typed.strip()), choices=GAMES, help="only this game"
    )


def add_file(parser: argparse.ArgumentParser) -> None:
    summary = "practise the set that `marias positions` printed, instead of the built-in one"
    parser.add_argument("--file", type=Path, metavar="FILE", help=summary)


def read_positions(path: Path, games: Mapping[str, AnyGame]) -> "list[Puzzle]":
    from marias.learning.practice.puzzle_table import check
    from marias.learning.practice.stock import read_set
    from marias.protocol.puzzle import BadPuzzle

    puzzles = []
    try:
        with expanded(path).open("rb") as file:
            for number, puzzle in read_set(read_lines(file, _LONGEST_LINE)):
                try:
                    check(puzzle, games)
                except BadPuzzle as error:
                    raise BadLine(number, f"not a position: {error}") from None
                puzzles.append(puzzle)
    except (OSError, BadLine) as error:
        raise CommandError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if not puzzles:
        raise CommandError(f"{path}: the file holds no position")
    return puzzles
