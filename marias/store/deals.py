"""Finished deals: packed into rows at once, and written many to a statement."""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from marias.hall.storage import DealFinished
from marias.store.ratings import rate
from marias.wire.text import name_key

NO_CONTRACT = "-"

Row = tuple[object, ...]


class PackedDeal(NamedTuple):
    table: str
    id: str
    game: str
    sealed: bool
    row: Row
    people: list[Row]
    """For each: the player, the deal's id, and then what the deal adds to their statistics."""
    rated: dict[str, int] | None
    """What each player won, if the deal is rated."""


def pack(deal: DealFinished) -> PackedDeal:
    record = deal.record
    contract = record.contract or NO_CONTRACT
    won = {name: record.payments.get(name, 0) for name in deal.people}
    row = (
        *(record.id, record.game, record.ended, contract),
        msgspec.json.encode(record.payments).decode(),
        *(deal.private, deal.table if deal.sealed else None),
        zlib.compress(record.to_json().encode(), level=1),
    )
    people: list[Row] = [
        (name_key(name), record.id, record.game, contract, name in record.declarers, net)
        for name, net in won.items()
    ]
    rated = won if deal.rated else None
    return PackedDeal(deal.table, record.id, record.game, deal.sealed, row, people, rated)


def write_deals(database: sqlite3.Connection, deals: Sequence[PackedDeal]) -> None:
    """At most one of each table. A deal that is there already counts no second time."""
    for deal in deals:
        is_there = "SELECT 1 FROM deals WHERE id = ?"
        if deal.rated and not database.execute(is_there, (deal.id,)).fetchone():
            rate(database, deal.game, deal.rated)
    people = [person for deal in deals for person in deal.people]
    unseal(database, [deal.table for deal in deals if not deal.sealed])
    run_on_rows(
        database,
        """INSERT INTO statistics
        SELECT column1, column3, column4, column5, 1, column6 > 0, column6 FROM ({})
        WHERE NOT EXISTS (SELECT 1 FROM deals WHERE id = column2)
        ON CONFLICT (player, game, contract, declared) DO UPDATE
        SET deals = deals + 1, won = won + excluded.won, net = net + excluded.net""",
        people,
    )
    rows = [deal.row for deal in deals]
    run_on_rows(database, "INSERT OR IGNORE INTO deals SELECT NULL, * FROM ({})", rows)
    run_on_rows(
        database,
        """INSERT OR IGNORE INTO players_deals
        SELECT column1, serial FROM ({}) CROSS JOIN deals ON id = column2""",
        [person[:2] for person in people],
    )


def unseal(database: sqlite3.Connection, tables: Iterable[str]) -> None:
    statement = "UPDATE deals SET sealed_by = NULL WHERE sealed_by IN ({})"
    run_on_rows(database, statement, [(table,) for table in tables])


def run_on_rows(database: sqlite3.Connection, statement: str, rows: Sequence[Row]) -> None:
    """`{}` in the statement stands for the rows, as a VALUES clause."""
    if rows:
        marks = f"({', '.join('?' * len(rows[0]))})"
        values = [value for row in rows for value in row]
        database.execute(statement.format(f"VALUES {', '.join([marks] * len(rows))}"), values)
