"""`marias admin`: open the manhole of a running server."""

import argparse
import sys
from pathlib import Path

from marias.commands import CommandError, Subcommands
from marias.server.admin import MAX_SCRIPT_BYTES, SOCKET_NAME, read_script


def add_parser(commands: Subcommands) -> None:
    summary = "open a Python prompt inside a running server"
    parser = commands.add_parser("admin", help=summary, description=summary)
    parser.add_argument(
        "--data", type=Path, required=True, metavar="DIR", help="the server's data folder"
    )
    parser.add_argument(
        "-c", dest="script", metavar="EXPR", help="print the result of EXPR and exit"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.server.admin.client import connected, run_script, run_terminal

    folder = options.data
    try:
        with connected(folder / SOCKET_NAME) as server:
            if options.script is None and sys.stdin.isatty():
                run_terminal(server)
                return 0
            return run_script(server, _script(options.script))
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
        raise CommandError(f"no server is running with the data folder {folder}") from None
    except PermissionError:
        raise CommandError(
            f"no permission to open the manhole in {folder}; run this as the server's user"
        ) from None
    except ConnectionResetError:
        raise CommandError("the server closed the connection before it answered") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot use the manhole in {folder}: {error.strerror}") from None


def _script(argument: str | None) -> str:
    """The argument, or else standard input."""
    try:
        if argument is None:
            return read_script(sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1))
        return read_script(argument.encode(errors="surrogateescape"))
    except ValueError as error:
        raise CommandError(str(error)) from None
