"""`marias connect`: join a server."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import Subcommands
from marias.commands._address import ADDRESS, ADDRESS_HELP, add_fingerprint, chosen_address
from marias.commands._setup import add_name, add_plain, installed_games, is_plain

if TYPE_CHECKING:
    from marias.client.connection.target import ServerTarget


def add_parser(commands: Subcommands) -> None:
    summary = "join a server"
    parser = commands.add_parser("connect", help=summary, description=summary)
    parser.add_argument("address", metavar=ADDRESS, help=ADDRESS_HELP)
    add_fingerprint(parser, "trust only the certificate with this fingerprint, from now on")
    add_name(parser)
    add_plain(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    address = chosen_address(options.address, options.fingerprint)

    from marias.client.connection.target import remote_target
    from marias.commands._terminal import reactor

    join = _join_plainly if is_plain(options) else _join
    return join(remote_target(reactor, address, options.fingerprint or ""), options.name)


def _join(target: "ServerTarget", given_name: str | None) -> int:
    from marias.client.terminal.app import App
    from marias.client.terminal.navigation import introduce
    from marias.commands._terminal import run_client

    def join(app: App) -> None:
        if name := given_name or app.environment.settings.current.name:
            app.enter(lambda: target, name, or_quit=True)
        else:
            introduce(app, target, or_quit=True).on_close = app.go_home

    return run_client(installed_games(), join)


def _join_plainly(target: "ServerTarget", given_name: str | None) -> int:
    from marias.client.plain.client import PlainClient
    from marias.commands._terminal import run_plain

    def join(client: PlainClient) -> None:
        client.enter(lambda: target, given_name or client.environment.player_name, or_quit=True)

    return run_plain(installed_games(), join)
