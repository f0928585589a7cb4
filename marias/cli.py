"""The `marias` command."""

import argparse
import importlib
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence

from marias import __version__, commands
from marias.commands._setup import add_plain, installed_games, is_plain
from marias.protocol.content import printable


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="marias",
        description="Play Mariáš and Mau-Mau. Without a command, this opens the start screen.",
        epilog="`twistd marias` runs a server.",
    )
    parser.add_argument("--version", action="version", version=f"marias {__version__}")
    add_plain(parser)
    parser.set_defaults(run=_start_screen)
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in pkgutil.iter_modules(commands.__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{commands.__name__}.{module.name}").add_parser(subcommands)
    return parser


def _start_screen(options: argparse.Namespace) -> int:
    from marias.commands._terminal import run_client, run_plain

    return (run_plain if is_plain(options) else run_client)(installed_games())


def main(arguments: Sequence[str] | None = None) -> int:
    # A name must not end a command on a terminal that lacks its letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = make_parser().parse_args(arguments)
    try:
        status = int(options.run(options))
        sys.stdout.flush()
        return status
    except commands.CommandError as error:
        print(f"marias: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python must not flush to it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
