"""`marias restore`: put a backup into a data folder."""

import argparse
import os
import sys

from marias.commands import Subcommands
from marias.commands._stores import (
    add_data_folder,
    add_database,
    path_argument,
    require_sqlite_backups,
    working_on_a_store,
)
from marias.protocol.content import printable


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "restore",
        help="put a backup into a server's data folder",
        description="Check a backup, then put it into a data folder. The server must be stopped. "
        "On PostgreSQL, use pg_restore instead.",
    )
    parser.add_argument(
        "backup", metavar="FILE", type=path_argument, help="as `marias backup` writes it"
    )
    add_data_folder(parser)
    add_database(parser, "a PostgreSQL database, which is refused")
    parser.add_argument(
        "--replace",
        action="store_true",
        help="even if the folder has a database or host keys, which are then moved aside",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.plugin import find_games
    from marias.store.backup.restore import restore

    folder = options.data
    with working_on_a_store():
        require_sqlite_backups(options)
        faults, aside = restore(options.backup, folder, find_games(), replace=options.replace)
    for fault in faults:
        print(printable(f"marias: {fault}"), file=sys.stderr)
    print(printable(f"Restored {options.backup} into {folder}."))
    if aside is not None:
        print(printable(f"What it replaced is in {aside}."))
    if os.geteuid() == 0 and folder.stat().st_uid == 0:
        print("The folder is root's. If the server runs as another user, chown -R it.")
    return 0
