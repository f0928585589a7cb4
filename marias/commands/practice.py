"""`marias practice`: positions with one best answer."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import Subcommands
from marias.commands._positions import add_file, add_game, read_positions
from marias.commands._setup import add_plain, installed_games, is_plain

if TYPE_CHECKING:
    from marias.commands._terminal import Course


def add_parser(commands: Subcommands) -> None:
    summary = "practise positions with one best answer, your own mistakes first"
    parser = commands.add_parser("practice", help=summary, description=summary)
    add_game(parser)
    add_file(parser)
    add_plain(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    games = installed_games()
    stock = read_positions(options.file, games) if options.file else None

    from marias.commands._embedded import EmbeddedServers
    from marias.commands._terminal import reactor, run_course

    def begin(course: "Course") -> None:
        course.practise(stock, options.game)

    return run_course(games, begin, is_plain(options), EmbeddedServers(reactor))
