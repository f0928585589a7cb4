"""`marias learn`: a guided first deal."""

import argparse

from marias.commands import CommandError, Subcommands
from marias.commands._setup import add_bot_delay, add_name, installed_games, is_plain


def add_parser(commands: Subcommands) -> None:
    summary = "learn Mariáš in a guided first deal"
    parser = commands.add_parser("learn", help=summary, description=summary)
    add_name(parser)
    add_bot_delay(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    if is_plain(options):
        raise CommandError("the lesson needs a terminal that can move its cursor")

    from marias.client.terminal.app import App
    from marias.client.terminal.navigation import learn
    from marias.commands._embedded import EmbeddedServers
    from marias.commands._terminal import reactor, run_client

    servers = EmbeddedServers(reactor, options.bot_delay)

    def sit_down(app: App) -> None:
        learn(app, servers, options.name or app.environment.player_name, or_quit=True)

    return run_client(installed_games(), sit_down, servers)
