"""`marias replay`: step through the deals of an export."""

import argparse
from pathlib import Path

from marias.commands import Subcommands
from marias.commands._setup import installed_games


def add_parser(commands: Subcommands) -> None:
    summary = "step through exported deals with all cards open"
    parser = commands.add_parser("replay", help=summary, description=summary)
    parser.add_argument("file", type=Path, metavar="FILE", help="what `marias export` wrote")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.commands._records import read_records

    records = read_records(options.file)

    from marias.client.pages.deals import DealsPage
    from marias.commands._terminal import run_client

    games = installed_games()
    return run_client(games, lambda app: DealsPage(app.desk, records, games, app.quit).open())
