"""`marias check`: look for damage in a data folder or a backup."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from marias.commands import Subcommands
from marias.commands._stores import path_argument, working_on_a_store
from marias.protocol.content import printable


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "check",
        help="look for damage in a server's data folder or in a backup",
        description="Check the database, restore every table in play and read every finished deal "
        "and match, every tournament and every daily result, all on a copy. "
        "The server may be running. The exit status is 1 if there is a fault.",
    )
    parser.add_argument(
        "path", metavar="PATH", type=path_argument, help="a data folder or a backup"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from marias.plugin import find_games
    from marias.store.backup import integrity
    from marias.store.backup.files import scratch_folder
    from marias.store.sqlite.database import failures_named

    with working_on_a_store(), failures_named(options.path), scratch_folder() as scratch:
        copy = _copy(options.path, scratch)
        if not (faults := integrity.damages_of(copy)):
            with integrity.as_a_server_sees(copy) as database:
                tables = _count(integrity.tables_checked(database, find_games()), faults)
                deals = _count(integrity.deals_checked(database), faults)
                rarer = {
                    "Finished matches": _count(integrity.matches_checked(database), faults),
                    "Tournaments": _count(integrity.tournaments_checked(database), faults),
                    "Sets of daily deals": _count(integrity.days_checked(database), faults),
                }
                faults += filter(None, integrity.groups_checked(database))
    for fault in faults:
        print(printable(fault))
    if not faults:
        more = "".join(f" {kind}: {count}." for kind, count in rarer.items() if count)
        print(f"No faults. Tables in play: {tables}. Finished deals: {deals}.{more}")
    return 1 if faults else 0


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
