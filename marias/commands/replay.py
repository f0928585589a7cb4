"""`marias replay`: step through the deals of an export."""

import argparse
from pathlib import Path

from marias.commands import Subcommands
from marias.commands._setup import add_plain, installed_games, is_plain
from marias.text.textfile import BadLine


def add_parser(commands: Subcommands) -> None:
    summary = "step through exported deals with all cards open"
    parser = commands.add_parser("replay", help=summary, description=summary)
    parser.add_argument("file", type=Path, metavar="FILE", help="what `marias export` wrote")
    add_plain(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.commands._records import read_records, report

    bad_lines: list[BadLine] = []
    records = read_records(options.file, bad_lines)
    status = report(options.file, bad_lines)
    games = installed_games()
    if is_plain(options):
        from marias.client.plain.replay import offer_deals
        from marias.commands._terminal import run_plain

        return run_plain(games, lambda client: offer_deals(client, records)) or status

    from marias.client.terminal.pages.deals import DealsPage
    from marias.commands._terminal import run_client

    ended = run_client(games, lambda app: DealsPage(app.window, records, games, app.quit).open())
    return ended or status
