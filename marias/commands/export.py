"""`marias export`: finished deals as JSON Lines."""

import argparse
import sys
from collections import Counter

from marias.commands import CommandError, Subcommands
from marias.commands._stores import add_data_folder, working_on_a_store
from marias.protocol.content import printable


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "export",
        help="write a server's finished deals as JSON Lines",
        description="Write finished deals to standard output, the oldest first. "
        "The server may be running. A damaged deal is named and left out, and makes the status 1.",
    )
    add_data_folder(parser)
    parser.add_argument("--player", metavar="NAME", help="only this player's deals")
    parser.add_argument("--game", metavar="GAME", help="only deals of this game")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.games.spelling import fold
    from marias.store.backup.live_copy import readable
    from marias.store.sqlite.export import Damaged, Sealed, exported

    game = fold(options.game) if options.game else None
    counts: Counter[type] = Counter()
    failure: OSError | None = None
    with working_on_a_store(), readable(options.data) as database:
        try:
            for deal in exported(database, options.player, game):
                counts[type(deal)] += 1
                if isinstance(deal, bytes):
                    sys.stdout.buffer.write(deal + b"\n")
                elif isinstance(deal, Damaged):
                    fault = f"marias: deal {deal.deal:.40} cannot be read: {deal.cause:.200}"
                    print(printable(fault), file=sys.stderr)
            sys.stdout.buffer.flush()
        except OSError as error:
            # This is the output's, and must not be blamed on the database.
            failure = error
    if failure is not None:
        raise failure if isinstance(failure, BrokenPipeError) else CommandError(str(failure))
    if sealed := counts[Sealed]:
        print(f"Deals left out, as they could give a later one away: {sealed}", file=sys.stderr)
    elif not counts:
        print("No finished deal matches.", file=sys.stderr)
    return 1 if counts[Damaged] else 0
