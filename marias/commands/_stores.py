"""What the commands that work on a server's data folder share."""

import argparse
import contextlib
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from marias.commands import CommandError
from marias.text.paths import expanded


def path_argument(typed: str) -> Path:
    """An argparse type. An empty path, as from an unset variable, must not mean this folder."""
    if not typed.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    return expanded(typed)


def add_data_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=path_argument,
        default="marias-data",
        help="the server's data folder",
    )


@contextlib.contextmanager
def working_on_a_store() -> Iterator[None]:
    from marias.store.connection import StoreError

    with contextlib.ExitStack() as handlers:
        # Dying at once would leave a copy of the database behind.
        for stop in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(stop) is signal.SIG_DFL:
                signal.signal(stop, lambda number, _: sys.exit(128 + number))
                handlers.callback(signal.signal, stop, signal.SIG_DFL)
        try:
            yield
        except StoreError as error:
            raise CommandError(str(error)) from None
