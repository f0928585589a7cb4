"""`marias connect`: join a server."""

import argparse

from marias.commands import CommandError, Subcommands
from marias.commands._setup import add_name, installed_games
from marias.wire.text import DEFAULT_PORT


def add_parser(commands: Subcommands) -> None:
    summary = "join a server"
    parser = commands.add_parser("connect", help=summary, description=summary)
    parser.add_argument(
        "address", metavar="HOST[:PORT]", help=f"the server (default port: {DEFAULT_PORT})"
    )
    add_name(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.client.address import Address

    try:
        address = Address.parse(options.address)
    except ValueError as error:
        raise CommandError(str(error)) from None

    from marias.client.app import App
    from marias.client.journeys import introduce
    from marias.client.session.place import remote_place
    from marias.commands._terminal import reactor, run_client

    place = remote_place(reactor, address)

    def join(app: App) -> None:
        if name := options.name or app.environment.settings.current.name:
            app.enter(lambda: place, name, or_quit=True)
        else:
            introduce(app, place, or_quit=True).on_close = app.go_home

    return run_client(installed_games(), join)
