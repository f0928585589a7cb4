"""`marias play`: straight to a table with bots."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import Subcommands
from marias.commands._setup import add_table, chosen_request, installed_games, is_plain
from marias.protocol.commands import Level

if TYPE_CHECKING:
    from marias.commands._terminal import Client


def add_parser(commands: Subcommands) -> None:
    summary = "play against bots"
    parser = commands.add_parser("play", help=summary, description=summary)
    add_table(parser)
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=[level.value for level in Level],
        default=Level.NORMAL.value,
        help="how well the bots play (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.client.connection.table_request import SOLO_TERMS

    games = installed_games()
    request = chosen_request(options, games, SOLO_TERMS)._replace(bots=Level(options.level))

    from marias.commands._embedded import EmbeddedServers
    from marias.commands._terminal import reactor, run_client, run_plain

    servers = EmbeddedServers(reactor, options.bot_delay)

    def sit_down(app: "Client") -> None:
        name = options.name or app.environment.player_name
        app.enter(lambda: servers.solo(request.game.name), name, request=request, or_quit=True)

    return (run_plain if is_plain(options) else run_client)(games, sit_down, servers)
