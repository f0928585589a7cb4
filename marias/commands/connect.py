"""`marias connect`: join a server."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import CommandError, Subcommands
from marias.commands._setup import add_name, add_plain, installed_games, is_plain
from marias.wire.text import DEFAULT_PORT

if TYPE_CHECKING:
    from marias.client.session.place import Place


def add_parser(commands: Subcommands) -> None:
    summary = "join a server"
    parser = commands.add_parser("connect", help=summary, description=summary)
    parser.add_argument(
        "address", metavar="HOST[:PORT]", help=f"the server (default port: {DEFAULT_PORT})"
    )
    add_name(parser)
    add_plain(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.client.address import Address

    try:
        address = Address.parse(options.address)
    except ValueError as error:
        raise CommandError(str(error)) from None

    from marias.client.session.place import remote_place
    from marias.commands._terminal import reactor

    join = _join_plainly if is_plain(options) else _join
    return join(remote_place(reactor, address), options.name)


def _join(place: "Place", given_name: str | None) -> int:
    from marias.client.app import App
    from marias.client.journeys import introduce
    from marias.commands._terminal import run_client

    def join(app: App) -> None:
        if name := given_name or app.environment.settings.current.name:
            app.enter(lambda: place, name, or_quit=True)
        else:
            introduce(app, place, or_quit=True).on_close = app.go_home

    return run_client(installed_games(), join)


def _join_plainly(place: "Place", given_name: str | None) -> int:
    from marias.client.plain.client import PlainClient
    from marias.commands._terminal import run_plain

    def join(client: PlainClient) -> None:
        client.enter(lambda: place, given_name or client.name, or_quit=True)

    return run_plain(installed_games(), join)
