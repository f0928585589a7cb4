"""`marias daily`: the day's six deals, alone or on a server."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import CommandError, Subcommands
from marias.commands._address import ADDRESS, ADDRESS_HELP, add_fingerprint, chosen_address
from marias.commands._setup import (
    add_bot_delay,
    add_name,
    add_plain,
    chosen_game,
    installed_games,
    is_plain,
)

if TYPE_CHECKING:
    from marias.client.connection.target import ServerTarget
    from marias.commands._terminal import Client


def add_parser(commands: Subcommands) -> None:
    summary = "play the day's six deals against strong bots"
    parser = commands.add_parser("daily", help=summary, description=summary)
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="voleny, licitovany or krizovy (default: voleny)"
    )
    parser.add_argument("--server", metavar=ADDRESS, help=f"instead of offline, on {ADDRESS_HELP}")
    add_fingerprint(parser, "trust only the certificate with this fingerprint, from now on")
    add_name(parser)
    add_plain(parser)
    add_bot_delay(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    games = installed_games()
    game = _with_daily_deals(chosen_game(options.game, games).name) if options.game else None
    if options.fingerprint and options.server is None:
        raise CommandError("--fingerprint needs --server")
    if options.bot_delay is not None and options.server is not None:
        raise CommandError("--bot-delay is only for playing offline")
    address = (
        None if options.server is None else chosen_address(options.server, options.fingerprint)
    )

    from marias.client.connection.daily import DailyRequest
    from marias.client.connection.target import remote_target
    from marias.commands._embedded import EmbeddedServers
    from marias.commands._terminal import reactor, run_client, run_plain

    servers = EmbeddedServers(reactor, options.bot_delay)

    def find_target() -> "ServerTarget":
        if address is None:
            return servers.daily()
        return remote_target(reactor, address, options.fingerprint or "")

    def begin(client: "Client") -> None:
        name = options.name or client.environment.player_name
        client.enter(find_target, name, request=DailyRequest(game), or_quit=True)

    return (run_plain if is_plain(options) else run_client)(games, begin, servers)


def _with_daily_deals(game: str) -> str:
    from marias.plugin import find_games

    known = [name for name, plugin in find_games().items() if plugin.has_expert]
    if game not in known:
        raise CommandError(f"{game} has no daily deals; choose from {', '.join(known)}")
    return game
