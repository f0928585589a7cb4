"""Finished deals: packed into rows at once, and written many to a statement."""

import sqlite3
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from marias.hall.ratings import Skill, UsualStake
from marias.hall.storage import DealFinished
from marias.protocol.content import name_key
from marias.store.connection import Row, run_on_rows
from marias.store.seals import seal_deal

NO_CONTRACT = "-"


class Share(NamedTuple):
    """One person's part in a deal."""

    player_id: str
    name: str
    declared: bool
    net: int


class PackedDeal(NamedTuple):
    finished: DealFinished
    id: str
    game: str
    contract: str
    row: Row
    shares: list[Share]


def pack(deal: DealFinished) -> PackedDeal:
    record = deal.record
    contract = record.contract or NO_CONTRACT
    row = (
        *(record.id, record.game, record.ended, contract),
        msgspec.json.encode(record.payments).decode(),
        # Other tables may still have to play a prepared deal. A seal says when they all have.
        *(
            deal.private or (record.prepared and deal.seal is None),
            deal.table if deal.sealed else None,
        ),
        zlib.compress(record.to_json().encode(), level=1),
    )
    shares = [
        Share(player_id, name, name in record.declarers, record.payments.get(name, 0))
        for name, player_id in deal.people.items()
    ]
    return PackedDeal(deal, record.id, record.game, contract, row, shares)


def write_deals(database: sqlite3.Connection, deals: Sequence[PackedDeal]) -> None:
    """At most one of each table. A deal that is there already counts no second time."""
    ordinary = [deal for deal in deals if deal.finished.seal is None]
    for deal in ordinary:
        is_there = "SELECT 1 FROM deals WHERE id = ?"
        if deal.finished.rated and not database.execute(is_there, (deal.id,)).fetchone():
            _write_ratings(database, deal)
    shares = [(deal, share) for deal in deals for share in deal.shares]
    opening = [(deal.finished.table,) for deal in deals if not deal.finished.sealed]
    run_on_rows(database, "UPDATE deals SET sealed_by = NULL WHERE sealed_by IN ({})", opening)
    run_on_rows(
        database,
        """INSERT INTO statistics
        SELECT column1, column3, column4, column5, 1, column6 > 0, column6 FROM ({})
        WHERE NOT EXISTS (SELECT 1 FROM deals WHERE id = column2)
        ON CONFLICT (player, game, contract, declared) DO UPDATE
        SET deals = deals + 1, won = won + excluded.won, net = net + excluded.net""",
        [
            (s.player_id, d.id, d.game, d.contract, s.declared, s.net)
            for d in ordinary
            for s in d.shares
        ],
    )
    rows = [deal.row for deal in deals]
    run_on_rows(database, "INSERT OR IGNORE INTO deals SELECT NULL, * FROM ({})", rows)
    run_on_rows(
        database,
        """INSERT OR IGNORE INTO players_deals
        SELECT column1, serial, column3 FROM ({}) CROSS JOIN deals ON id = column2""",
        [(share.player_id, deal.id, deal.finished.private) for deal, share in shares],
    )
    run_on_rows(
        database,
        """INSERT OR REPLACE INTO players SELECT * FROM ({}) WHERE column1 IS NOT (
            SELECT player FROM players WHERE name_key = column2 ORDER BY rowid DESC LIMIT 1)""",
        [(share.player_id, name_key(share.name)) for _, share in shares],
    )
    for deal in deals:
        if deal.finished.seal is not None:
            seal_deal(database, deal.finished)


def _write_ratings(database: sqlite3.Connection, deal: PackedDeal) -> None:
    names = {share.player_id: share.name for share in deal.shares}
    rules = " ".join(deal.finished.record.rules)
    known = database.execute(
        f"""SELECT player, points, deals FROM ratings
        WHERE game = ? AND player IN ({", ".join("?" * len(names))})""",
        (deal.game, *names),
    )
    skills = {player_id: Skill(points, deals) for player_id, points, deals in known}
    query = "SELECT mean_square, deals FROM stakes WHERE game = ? AND rules = ?"
    stakes = UsualStake(*database.execute(query, (deal.game, rules)).fetchone() or ())
    skills, stakes = deal.finished.rate(skills, stakes)
    # An account may have been deleted during the deal.
    run_on_rows(
        database,
        "INSERT OR REPLACE INTO ratings SELECT rated.* FROM ({}) AS rated"
        " CROSS JOIN accounts ON player = column1",
        [(id_, deal.game, names[id_], s.points, s.shown, s.deals) for id_, s in skills.items()],
    )
    run_on_rows(database, "INSERT OR REPLACE INTO stakes {}", [(deal.game, rules, *stakes)])
