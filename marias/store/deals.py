"""Finished deals: packed into rows at once, and written many to a statement."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from marias.hall.ratings import Skill, UsualStake
from marias.hall.storage import DealFinished
from marias.protocol.content import name_key
from marias.store.connection import (
    Database,
    Row,
    run_on_rows,
)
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


def write_deals(database: Database, deals: Sequence[PackedDeal]) -> None:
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
        SELECT column1, column3, column4, column5,
            count(*), count(CASE WHEN column6 > 0 THEN 1 END), sum(column6)
        FROM ({}) AS given WHERE NOT EXISTS (SELECT 1 FROM deals WHERE id = column2)
        GROUP BY column1, column3, column4, column5
        ON CONFLICT (player, game, contract, declared) DO UPDATE
        SET deals = statistics.deals + excluded.deals, won = statistics.won + excluded.won,
            net = statistics.net + excluded.net""",
        [
            (s.player_id, d.id, d.game, d.contract, s.declared, s.net)
            for d in ordinary
            for s in d.shares
        ],
    )
    run_on_rows(
        database,
        """INSERT INTO deals (id, game, ended, contract, payments, private, sealed_by, record) {}
        ON CONFLICT DO NOTHING""",
        [deal.row for deal in deals],
    )
    run_on_rows(
        database,
        """INSERT INTO players_deals SELECT column1, serial, column3
        FROM ({}) AS given CROSS JOIN deals WHERE id = column2 ON CONFLICT DO NOTHING""",
        [(share.player_id, deal.id, deal.finished.private) for deal, share in shares],
    )
    _write_players(database, [share for _, share in shares])
    for deal in deals:
        if deal.finished.seal is not None:
            seal_deal(database, deal.finished)


def _write_players(database: Database, shares: Sequence[Share]) -> None:
    """Of those who have had one name, the last to play gets the last row."""
    cursors = run_on_rows(
        database,
        """SELECT * FROM ({}) AS given WHERE column1 <> coalesce((
            SELECT player FROM players WHERE name_key = column2 ORDER BY rowid DESC LIMIT 1
        ), '')""",
        [(share.player_id, name_key(share.name)) for share in shares],
    )
    moving = dict(row for cursor in cursors for row in cursor)
    run_on_rows(database, "DELETE FROM players WHERE player IN ({})", [(id_,) for id_ in moving])
    run_on_rows(database, "INSERT INTO players {}", list(moving.items()))


def _write_ratings(database: Database, deal: PackedDeal) -> None:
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
        """INSERT INTO ratings SELECT rated.* FROM ({}) AS rated
        CROSS JOIN accounts WHERE player = column1
        ON CONFLICT (player, game) DO UPDATE SET name = excluded.name,
            points = excluded.points, rating = excluded.rating, deals = excluded.deals""",
        [(id_, deal.game, names[id_], s.points, s.shown, s.deals) for id_, s in skills.items()],
    )
    database.execute(
        """INSERT INTO stakes VALUES (?, ?, ?, ?) ON CONFLICT (game, rules)
        DO UPDATE SET mean_square = excluded.mean_square, deals = excluded.deals""",
        (deal.game, rules, *stakes),
    )
