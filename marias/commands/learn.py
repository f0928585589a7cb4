"""`marias learn`: the course of Mariáš."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import Subcommands
from marias.commands._setup import add_bot_delay, add_name, add_plain, installed_games, is_plain

if TYPE_CHECKING:
    from marias.commands._terminal import Course


def add_parser(commands: Subcommands) -> None:
    summary = "learn Mariáš in short lessons, and then in a game with a guide"
    parser = commands.add_parser("learn", help=summary, description=summary)
    add_name(parser)
    add_bot_delay(parser)
    add_plain(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.commands._embedded import EmbeddedServers
    from marias.commands._terminal import reactor, run_course

    def begin(course: "Course") -> None:
        course.show_course()

    servers = EmbeddedServers(reactor, options.bot_delay)
    return run_course(installed_games(), begin, is_plain(options), servers, options.name or "")
