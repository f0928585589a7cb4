"""`marias export`: finished deals as JSON Lines."""

import argparse
import contextlib
import sys
from pathlib import Path

from marias.commands import CommandError, Subcommands
from marias.paths import expanded


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "export",
        help="write a server's finished deals as JSON Lines",
        description="Write finished deals to standard output, the oldest first. "
        "The server may be running.",
    )
    parser.add_argument(
        "--data", metavar="DIR", type=Path, default="marias-data", help="the server's data folder"
    )
    parser.add_argument("--player", metavar="NAME", help="only this player's deals")
    parser.add_argument("--game", metavar="GAME", help="only deals of this game")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import sqlite3

    from marias.games.spelling import fold
    from marias.store import reads
    from marias.store.database import StoreError, open_for_reading

    written = sealed = 0
    try:
        with contextlib.closing(open_for_reading(expanded(options.data))) as database:
            for line in reads.exported(
                database, options.player, options.game and fold(options.game)
            ):
                if line is None:
                    sealed += 1
                else:
                    sys.stdout.buffer.write(f"{line}\n".encode())
                    written += 1
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except (StoreError, sqlite3.Error, OSError) as error:
        raise CommandError(str(error)) from None
    if sealed:
        print(f"Deals left out, as they could give a later one away: {sealed}", file=sys.stderr)
    elif not written:
        print("No finished deal matches.", file=sys.stderr)
    return 0
