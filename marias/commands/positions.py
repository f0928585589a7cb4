"""`marias positions`: generate a set of positions for `marias practice`."""

import argparse
import signal
import sys
from collections import Counter

from marias.commands import CommandError, Subcommands
from marias.commands._numbers import whole_number
from marias.commands._positions import GAMES, add_game

MOST_OF_A_TOPIC = 20


def add_parser(commands: Subcommands) -> None:
    summary = "print a new set of positions to practise, from the bots' self-play"
    parser = commands.add_parser("positions", help=summary, description=summary)
    add_game(parser)
    parser.add_argument(
        "--each",
        type=whole_number(1, MOST_OF_A_TOPIC),
        default=2,
        metavar="N",
        help="positions of each topic in each game (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", metavar="TEXT", help="the same seed gives the same set (default: a random one)"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import secrets

    from marias.arena.puzzle_set import TOPICS, easiest_first, search
    from marias.bots.solver import IMPLEMENTATION
    from marias.commands._progress import with_progress
    from marias.plugin import find_games

    if IMPLEMENTATION != "C":
        raise CommandError("the coach needs its C extension for this, and that is not built")
    plugins, names = find_games(), [options.game] if options.game else GAMES
    seed = secrets.token_hex(4) if options.seed is None else ascii(options.seed.strip())[1:-1]
    wanted = Counter({(name, topic): options.each for name in names for topic in TOPICS[name]})
    searches = (each for name in names for each in search(plugins[name], options.each, seed))
    found, status = [], 0
    try:
        for each in with_progress(searches, wanted.total(), "positions"):
            found.append(each)
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    puzzles = easiest_first(found)
    print(f"# For marias practice, the easiest first. Games: {' '.join(names)}. Seed: {seed}")
    for puzzle in puzzles:
        print(f"{puzzle.word()} # {puzzle.game} {puzzle.topic}")
    missing = wanted - Counter((puzzle.game, puzzle.topic) for puzzle in puzzles)
    for (name, topic), count in sorted(missing.items()):
        print(f"marias: {name}, {topic}: {count} fewer than asked for", file=sys.stderr)
    return status
