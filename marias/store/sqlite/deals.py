"""Finished deals: packed into rows at once, and written many to a statement."""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from marias.hall.storage import DealFinished
from marias.protocol.content import name_key
from marias.store.ratings import Skill, Stakes, after_deal

NO_CONTRACT = "-"
MOST_VARIABLES = 999
"""What one statement may bind in SQLite before 3.32."""

Row = tuple[object, ...]


class Share(NamedTuple):
    """One person's part in a deal."""

    player_id: str
    name: str
    declared: bool
    net: int


class PackedDeal(NamedTuple):
    table: str
    id: str
    game: str
    rules: str
    contract: str
    sealed: bool
    unlisted: bool
    rated: bool
    row: Row
    shares: list[Share]


def pack(deal: DealFinished) -> PackedDeal:
    record = deal.record
    contract = record.contract or NO_CONTRACT
    row = (
        *(record.id, record.game, record.ended, contract),
        msgspec.json.encode(record.payments).decode(),
        # Other tables may still have to play a prepared deal.
        *(deal.private or record.prepared, deal.table if deal.sealed else None),
        zlib.compress(record.to_json().encode(), level=1),
    )
    shares = [
        Share(player_id, name, name in record.declarers, record.payments.get(name, 0))
        for name, player_id in deal.people.items()
    ]
    return PackedDeal(
        table=deal.table,
        id=record.id,
        game=record.game,
        rules=" ".join(record.rules),
        contract=contract,
        sealed=deal.sealed,
        unlisted=deal.private,
        rated=deal.rated,
        row=row,
        shares=shares,
    )


def write_deals(database: sqlite3.Connection, deals: Sequence[PackedDeal]) -> None:
    """At most one of each table. A deal that is there already counts no second time."""
    for deal in deals:
        is_there = "SELECT 1 FROM deals WHERE id = ?"
        if deal.rated and not database.execute(is_there, (deal.id,)).fetchone():
            _rate(database, deal)
    shares = [(deal, share) for deal in deals for share in deal.shares]
    unseal(database, [deal.table for deal in deals if not deal.sealed])
    run_on_rows(
        database,
        """INSERT INTO statistics
        SELECT column1, column3, column4, column5, 1, column6 > 0, column6 FROM ({})
        WHERE NOT EXISTS (SELECT 1 FROM deals WHERE id = column2)
        ON CONFLICT (player, game, contract, declared) DO UPDATE
        SET deals = deals + 1, won = won + excluded.won, net = net + excluded.net""",
        [(s.player_id, d.id, d.game, d.contract, s.declared, s.net) for d, s in shares],
    )
    rows = [deal.row for deal in deals]
    run_on_rows(database, "INSERT OR IGNORE INTO deals SELECT NULL, * FROM ({})", rows)
    run_on_rows(
        database,
        """INSERT OR IGNORE INTO players_deals
        SELECT column1, serial, column3 FROM ({}) CROSS JOIN deals ON id = column2""",
        [(share.player_id, deal.id, deal.unlisted) for deal, share in shares],
    )
    run_on_rows(
        database,
        """INSERT OR REPLACE INTO players SELECT * FROM ({}) WHERE column1 IS NOT (
            SELECT player FROM players WHERE name_key = column2 ORDER BY rowid DESC LIMIT 1)""",
        [(share.player_id, name_key(share.name)) for _, share in shares],
    )


def _rate(database: sqlite3.Connection, deal: PackedDeal) -> None:
    names = {share.player_id: share.name for share in deal.shares}
    known = database.execute(
        f"""SELECT player, points, deals FROM ratings
        WHERE game = ? AND player IN ({", ".join("?" * len(names))})""",
        (deal.game, *names),
    )
    skills = {player_id: Skill(points, deals) for player_id, points, deals in known}
    query = "SELECT mean_square, deals FROM stakes WHERE game = ? AND rules = ?"
    stakes = Stakes(*database.execute(query, (deal.game, deal.rules)).fetchone() or ())
    skills, stakes = after_deal({s.player_id: s.net for s in deal.shares}, skills, stakes)
    # An account may have been deleted during the deal.
    run_on_rows(
        database,
        "INSERT OR REPLACE INTO ratings SELECT rated.* FROM ({}) AS rated"
        " CROSS JOIN accounts ON player = column1",
        [(id_, deal.game, names[id_], s.points, s.shown, s.deals) for id_, s in skills.items()],
    )
    run_on_rows(database, "INSERT OR REPLACE INTO stakes {}", [(deal.game, deal.rules, *stakes)])


def unseal(database: sqlite3.Connection, tables: Iterable[str]) -> None:
    statement = "UPDATE deals SET sealed_by = NULL WHERE sealed_by IN ({})"
    run_on_rows(database, statement, [(table,) for table in tables])


def run_on_rows(database: sqlite3.Connection, statement: str, rows: Sequence[Row]) -> None:
    """`{}` in the statement stands for the rows, as a VALUES clause."""
    if not rows:
        return
    marks, most = f"({', '.join('?' * len(rows[0]))})", MOST_VARIABLES // len(rows[0])
    for start in range(0, len(rows), most):
        some = rows[start : start + most]
        values = [value for row in some for value in row]
        database.execute(statement.format(f"VALUES {', '.join([marks] * len(some))}"), values)
