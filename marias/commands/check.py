"""`marias check`: look for damage in a data folder, a backup or a PostgreSQL database."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from marias.commands import CommandError, Subcommands
from marias.commands._stores import (
    add_database,
    address_of,
    names_a_database,
    path_argument,
    working_on_a_store,
)
from marias.protocol.content import printable

if TYPE_CHECKING:
    from marias.store.connection import Database


class Findings(NamedTuple):
    faults: list[str]
    counts: str = ""


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "check",
        help="look for damage in a server's data or in a backup",
        description="Check the database, restore every table in play and read every finished deal "
        "and match, every tournament and every daily result. Nothing is changed, and "
        "the server may be running. The exit status is 1 if there is a fault.",
    )
    parser.add_argument(
        "path", metavar="PATH", nargs="?", type=path_argument, help="a data folder or a backup"
    )
    add_database(parser, "the server's PostgreSQL database, in place of its folder")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    with working_on_a_store():
        if names_a_database(options):
            faults, counts = _in_postgresql(options)
        elif options.path is not None:
            faults, counts = _in_sqlite(options.path)
        else:
            raise CommandError("name a data folder, a backup or a --database")
    for fault in faults:
        print(printable(fault))
    if not faults:
        print(f"No faults. {counts}")
    return 1 if faults else 0


def _in_postgresql(options: argparse.Namespace) -> Findings:
    if options.path is not None and not options.path.is_dir():
        raise CommandError("check either a backup or a --database")
    address = address_of(options)
    from marias.store.postgres.reading import read_only
    from marias.store.sqlite.database import Unusable

    with read_only(address, at_one_moment=True) as database:
        try:
            return _in_contents(database)
        except Unusable as error:
            return Findings([str(error)])


def _in_sqlite(path: Path) -> Findings:
    from marias.store.backup import integrity
    from marias.store.backup.files import scratch_folder
    from marias.store.sqlite.database import failures_named

    with failures_named(path), scratch_folder() as scratch:
        copy = _copy(path, scratch)
        if damages := integrity.damages_of(copy):
            return Findings(damages)
        with integrity.as_a_server_sees(copy) as database:
            return _in_contents(database)


def _in_contents(database: "Database") -> Findings:
    from marias.plugin import find_games
    from marias.store import contents

    faults: list[str] = []
    tables = _count(contents.tables_checked(database, find_games()), faults)
    deals = _count(contents.deals_checked(database), faults)
    rarer = {
        "Finished matches": _count(contents.matches_checked(database), faults),
        "Tournaments": _count(contents.tournaments_checked(database), faults),
        "Sets of daily deals": _count(contents.days_checked(database), faults),
    }
    faults += filter(None, contents.groups_checked(database))
    more = "".join(f" {kind}: {count}." for kind, count in rarer.items() if count)
    return Findings(faults, f"Tables in play: {tables}. Finished deals: {deals}.{more}")


def _copy(path: Path, scratch: Path) -> Path:
    from marias.store.backup import archive, live_copy
    from marias.store.sqlite.database import DATABASE_NAME

    if path.is_dir():
        return live_copy.copy_database(path, scratch)
    with path.open("rb") as packed:
        archive.unpack(packed, scratch)
    return scratch / DATABASE_NAME


def _count(verdicts: Iterable[str | None], faults: list[str]) -> int:
    count = 0
    for verdict in verdicts:
        count += 1
        if verdict is not None:
            faults.append(verdict)
    return count
