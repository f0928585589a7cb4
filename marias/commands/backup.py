"""`marias backup`: one file with all that a server needs."""

import argparse

from marias.commands import CommandError, Subcommands
from marias.commands._numbers import whole_number
from marias.commands._stores import (
    add_data_folder,
    add_database,
    path_argument,
    require_sqlite_backups,
    working_on_a_store,
)
from marias.protocol.content import printable

MOST_KEPT = 100_000


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "backup",
        help="copy a server's data into one file",
        description="Write the database and the host keys into one file, check it, and print its "
        "path. The server may be running. No file is ever overwritten. "
        "On PostgreSQL, use pg_dump instead.",
    )
    parser.add_argument(
        "target",
        metavar="TARGET",
        type=lambda typed: (path_argument(typed), typed.endswith("/")),
        help="a new file, or a folder in which the file is named by the time",
    )
    add_data_folder(parser)
    add_database(parser, "a PostgreSQL database, which is refused")
    parser.add_argument(
        "--keep",
        metavar="N",
        type=whole_number(1, MOST_KEPT),
        help="then delete all but the newest N backups in that folder",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.store.backup.backup import back_up, dated_name, keep_newest
    from marias.store.sqlite.database import failures_named

    target, ends_in_slash = options.target
    with working_on_a_store(), failures_named(target):
        require_sqlite_backups(options)
        if target.is_dir():
            target = dated_name(target)
        elif ends_in_slash or options.keep:
            raise CommandError(f"no such folder: {target}")
        back_up(options.data, target)
        if options.keep:
            keep_newest(target, options.keep)
    print(printable(str(target)))
    return 0
