"""`marias bot`: seat a built-in bot at any server, as an ordinary client."""

import argparse
import signal
import sys

from marias.commands import CommandError, Subcommands
from marias.commands._address import ADDRESS, ADDRESS_HELP, add_fingerprint, chosen_address
from marias.commands._numbers import whole_number
from marias.commands._setup import DEFAULT_GAME, add_name, chosen_table, installed_games
from marias.games.spelling import fold
from marias.protocol.commands import Level

_MAX_DEALS = 1_000_000


def add_parser(commands: Subcommands) -> None:
    summary = "seat a bot at a server"
    parser = commands.add_parser("bot", help=summary, description=summary)
    link = parser.add_mutually_exclusive_group(required=True)
    link.add_argument("--connect", metavar=ADDRESS, help=ADDRESS_HELP)
    link.add_argument(
        "--stdio", action="store_true", help="speak on standard input and output, for the arena"
    )
    add_fingerprint(parser, "trust only the certificate with this fingerprint")
    add_name(parser)
    parser.add_argument(
        "--level",
        type=fold,
        choices=[level.value for level in Level],
        default=Level.NORMAL.value,
        help="how well it plays (default: %(default)s)",
    )
    seating = parser.add_mutually_exclusive_group()
    seating.add_argument(
        "--game",
        default=DEFAULT_GAME,
        metavar="G",
        help="the game to find a quick match of (default: %(default)s)",
    )
    seating.add_argument("--table", metavar="ID", help="the table to join, or its invitation code")
    seating.add_argument(
        "--tournament", metavar="ID", help="the tournament to enter and play through"
    )
    parser.add_argument(
        "--deals", type=whole_number(1, _MAX_DEALS), metavar="N", help="leave after so many deals"
    )
    parser.set_defaults(run=run, rules=[], players=None)


def run(options: argparse.Namespace) -> int:
    import logging

    from marias.kit import BotError, play

    game, _ = chosen_table(options, installed_games())
    host, port = None, None
    if not options.stdio:
        address = chosen_address(options.connect, options.fingerprint)
        host, port = str(address) if address.tls else address.host, address.port
        logging.basicConfig(format="%(message)s", level=logging.INFO, stream=sys.stdout)
    # A service manager's stop leaves the table as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        play(
            lambda turn: turn.suggestion(options.level),
            host,
            port,
            name=options.name,
            game=game.name,
            table=options.table,
            tournament=options.tournament,
            deals=options.deals,
            fingerprint=options.fingerprint,
        )
    except BotError as error:
        raise CommandError(str(error)) from None
    return 0
