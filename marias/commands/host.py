"""`marias host`: serve the local network, and sit down."""

import argparse
import ipaddress
from typing import TYPE_CHECKING

from marias.commands import Subcommands
from marias.commands._numbers import whole_number
from marias.commands._setup import add_table, chosen_request, installed_games, is_plain
from marias.protocol.content import DEFAULT_PORT, DEFAULT_WEB_PORT

if TYPE_CHECKING:
    from marias.commands._terminal import Client


def add_parser(commands: Subcommands) -> None:
    summary = "open a table for others on the local network"
    parser = commands.add_parser("host", help=summary, description=summary)
    add_table(parser)
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        help=f"the port to listen on (default: {DEFAULT_PORT}, or any if that is taken)",
    )
    parser.add_argument(
        "--web-port",
        type=whole_number(0, 65535),
        metavar="PORT",
        help=f"the port for browsers (default: {DEFAULT_WEB_PORT}, or any if that is taken)",
    )
    parser.add_argument(
        "--interface",
        type=_interface,
        default="0.0.0.0",
        metavar="ADDRESS",
        help="the IPv4 address to listen on (default: all)",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    games = installed_games()
    request = chosen_request(options, games)

    from marias.commands._embedded import EmbeddedServers
    from marias.commands._terminal import reactor, run_client, run_plain

    servers = EmbeddedServers(
        reactor, options.bot_delay, options.port, options.interface, options.web_port
    )

    def sit_down(app: "Client") -> None:
        app.enter(
            servers.host, options.name or app.environment.player_name, request=request, or_quit=True
        )

    return (run_plain if is_plain(options) else run_client)(games, sit_down, servers)


def _interface(typed: str) -> str:
    try:
        return str(ipaddress.IPv4Address(typed.strip()))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{typed!r} is not an IPv4 address") from None
