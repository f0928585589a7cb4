"""Whether each position of a set keeps its best answer under seeds that its generator never used.

docs/performance.md has the figures. The exit status is 1 if any does not.
"""

import argparse
import secrets
import sys
from collections import Counter
from pathlib import Path
from random import Random

from marias.bots.puzzles import keeps_its_answer
from marias.commands._positions import read_positions
from marias.learning.practice import shipped
from marias.plugin import find_games


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, help="default: the set that comes with the program")
    parser.add_argument("--opinions", type=int, default=10, help="for each position")
    parser.add_argument("--seed", default=secrets.token_hex(4))
    options = parser.parse_args()
    plugins, puzzles = find_games(), shipped()
    if options.file:
        games = {name: plugin.game for name, plugin in plugins.items()}
        puzzles = tuple(read_positions(options.file, games))
    changed: Counter[str] = Counter()
    for puzzle in puzzles:
        random = Random(f"recheck {options.seed} {puzzle.id}")
        for _ in range(options.opinions):
            if not keeps_its_answer(puzzle, plugins[puzzle.game], random):
                changed[f"{puzzle.id} ({puzzle.game}, {puzzle.topic})"] += 1
    for name, count in changed.items():
        print(f"{name}: another answer was best in {count} of {options.opinions} opinions")
    opinions = len(puzzles) * options.opinions
    print(
        f"Seed {options.seed}: {len(puzzles) - len(changed)} of {len(puzzles)} positions kept "
        f"their best answer, in {opinions - changed.total():,} of {opinions:,} fresh opinions."
    )
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())
