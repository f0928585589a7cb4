"""What the commands that work on a server's data folder or database share."""

import argparse
import contextlib
import re
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from marias.commands import CommandError
from marias.text.paths import expanded

if TYPE_CHECKING:
    from marias.store.connection import Database
    from marias.store.postgres.address import DatabaseAddress


def path_argument(typed: str) -> Path:
    """An argparse type. An empty path, as from an unset variable, must not mean this folder."""
    if not typed.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    # An error would show it as a path, password and all.
    if re.match(r"\s*postgres(ql)?://", typed, re.IGNORECASE):
        raise argparse.ArgumentTypeError("this takes a path; a URL goes after --database")
    return expanded(typed)


def add_data_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=path_argument,
        default="marias-data",
        help="the server's data folder",
    )


def add_database(parser: argparse.ArgumentParser, purpose: str, required: bool = False) -> None:
    parser.add_argument("--database", metavar="URL", required=required, help=purpose)
    parser.add_argument(
        "--database-password-file",
        metavar="FILE",
        type=path_argument,
        help="a file that holds its password",
    )


def names_a_database(options: argparse.Namespace) -> bool:
    return options.database is not None or options.database_password_file is not None


def address_of(options: argparse.Namespace) -> "DatabaseAddress":
    """Raises `StoreError`, also if psycopg is missing."""
    from marias.store.postgres.address import DatabaseAddress, read_password

    if options.database is None:
        raise CommandError("--database-password-file needs --database")
    file = options.database_password_file
    try:
        password = file and read_password(file)
    except (OSError, ValueError) as error:
        raise CommandError(f"{getattr(error, 'strerror', None) or error}: {file}") from None
    return DatabaseAddress(options.database, password)


def readable_store(options: argparse.Namespace) -> contextlib.AbstractContextManager["Database"]:
    """The PostgreSQL database if one is named, or else the data folder's."""
    if not names_a_database(options):
        from marias.store.backup.live_copy import readable

        return readable(options.data)
    address = address_of(options)
    from marias.store.postgres.reading import read_only

    return read_only(address)


def require_sqlite_backups(options: argparse.Namespace) -> None:
    from marias.store.moved import uses_postgresql

    if names_a_database(options) or uses_postgresql(options.data):
        raise CommandError(
            "this server's data is in PostgreSQL, where pg_dump and pg_restore do this job; "
            f"also keep the SSH host keys, {options.data / '*_host_*_key'}"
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
