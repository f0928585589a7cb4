"""`marias copy`: move a server from SQLite to PostgreSQL."""

import argparse

from marias.commands import Subcommands
from marias.commands._stores import add_data_folder, add_database, address_of, working_on_a_store
from marias.protocol.content import printable


def add_parser(commands: Subcommands) -> None:
    parser = commands.add_parser(
        "copy",
        help="copy a server's data folder into PostgreSQL",
        description="Copy a data folder's database into an empty PostgreSQL database, and compare "
        "every row with the original. The server must be stopped. The folder is only read, "
        "and after a failure the database is still empty.",
    )
    add_data_folder(parser)
    add_database(parser, "the empty PostgreSQL database", required=True)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    with working_on_a_store():
        address = address_of(options)
        # Only now is psycopg known to be installed.
        from marias.store.copy import copy_folder

        rows = copy_folder(options.data, address)
    print(printable(f"Copied {options.data} into PostgreSQL at {address}."))
    print(
        f"All {sum(rows.values())} rows read back the same. Accounts: {rows['accounts']}. "
        f"Tables in play: {rows['tables']}. Finished deals: {rows['deals']}."
    )
    print("Start the server with the same --database, and keep the folder for its host keys.")
    return 0
