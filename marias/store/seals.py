"""Deals and matches that are sealed for a group, in standard SQL."""

import json

import msgspec

from marias.hall.storage import (
    DamagedRecord,
    DealFinished,
    GroupedDeal,
    GroupOpened,
    MatchFinished,
)
from marias.records.shared import cards_held
from marias.store.connection import Database

_IS_OPENED = "EXISTS (SELECT 1 FROM opened_groups WHERE group_name = grouped.group_name)"

DEAL_IS_SEALED = f"""EXISTS (SELECT 1 FROM grouped_deals AS grouped
    WHERE grouped.serial = deals.serial AND NOT {_IS_OPENED})"""
"""A condition on a row of `deals`."""

DEAL_IS_WITHHELD = f"""EXISTS (SELECT 1 FROM grouped_deals AS grouped
    WHERE grouped.serial = deals.serial AND NOT {_IS_OPENED}
        AND NOT (open_to_players = 1 AND EXISTS (SELECT 1 FROM sealed_shares
            WHERE group_name = grouped.group_name AND player = :reader
                AND cards = grouped.cards)))"""
"""Whether it is sealed for the player whose id is `:reader`."""

MATCH_IS_WITHHELD = f"""EXISTS (SELECT 1 FROM grouped_matches AS grouped
    WHERE grouped.serial = matches.serial AND NOT {_IS_OPENED}
        AND NOT (open_to_players = 1 AND EXISTS (SELECT 1 FROM players_matches
            WHERE player = :reader AND serial = grouped.serial)))"""
"""The same for a row of `matches`. A sheet tells of many deals, so only its own players see it."""

READER_PLAYED_THE_CARDS = """EXISTS (SELECT 1 FROM grouped_deals AS grouped
    JOIN grouped_deals AS alike USING (group_name, cards)
    JOIN players_deals AS own ON own.serial = alike.serial AND own.player = :reader
    WHERE grouped.serial = deals.serial)"""
"""Whether the reader played the cards of a row of `deals`, at any table of its group."""

_decode = msgspec.json.Decoder(tuple[dict[str, str], tuple[str, ...], dict[str, int]]).decode


def seal_deal(database: Database, finished: DealFinished) -> None:
    """After its row in `deals` is written. A deal that is sealed already counts no second time."""
    record, seal = finished.record, finished.seal
    assert seal is not None
    cards = record.id.partition(".")[0]
    names = json.dumps(cards_held(record)), json.dumps(record.declarers)
    written = database.execute(
        """INSERT INTO grouped_deals SELECT serial, ?, ?, ?, ?, ?, ? FROM deals WHERE id = ?
        ON CONFLICT DO NOTHING""",
        (seal.group, int(seal.open_to_players), cards, finished.table, *names, record.id),
    )
    if not written.rowcount:
        return
    for name, player_id in finished.people.items():
        share = int(name in record.declarers), record.payments.get(name, 0)
        database.execute(
            """INSERT INTO sealed_shares SELECT ?, ?, ?, id, game, contract, ?, ? FROM deals
            WHERE id = ? ON CONFLICT DO NOTHING""",
            (seal.group, player_id, cards, *share, record.id),
        )
    if _is_opened(database, seal.group):
        _count_shares(database, seal.group)


def seal_match(database: Database, finished: MatchFinished) -> None:
    """After its row in `matches` is written."""
    if (seal := finished.seal) is not None:
        database.execute(
            "INSERT INTO grouped_matches SELECT serial, ?, ? FROM matches WHERE id = ?",
            (seal.group, int(seal.open_to_players), finished.record.id),
        )


def open_group(database: Database, opened: GroupOpened) -> None:
    database.execute("INSERT INTO opened_groups VALUES (?) ON CONFLICT DO NOTHING", opened)
    _count_shares(database, opened.group)


def deals_in(database: Database, group: str) -> list[GroupedDeal]:
    rows = database.execute(
        f"""SELECT id, table_id, contract, held, declarers, payments
        FROM grouped_deals AS grouped JOIN deals USING (serial)
        WHERE group_name = ? AND {_IS_OPENED} ORDER BY serial""",
        (group,),
    )
    try:
        return [
            GroupedDeal(deal, table, contract, *_decode(f"[{held},{declarers},{payments}]"))
            for deal, table, contract, held, declarers, payments in rows
        ]
    except msgspec.DecodeError as error:
        raise DamagedRecord(str(error)) from None


def _is_opened(database: Database, group: str) -> bool:
    query = "SELECT 1 FROM opened_groups WHERE group_name = ?"
    return database.execute(query, (group,)).fetchone() is not None


def _count_shares(database: Database, group: str) -> None:
    database.execute(
        """INSERT INTO statistics
        SELECT player, game, contract, declared,
            count(*), sum(CASE WHEN net > 0 THEN 1 ELSE 0 END), sum(net)
        FROM sealed_shares WHERE group_name = ? GROUP BY player, game, contract, declared
        ON CONFLICT (player, game, contract, declared) DO UPDATE
        SET deals = statistics.deals + excluded.deals, won = statistics.won + excluded.won,
            net = statistics.net + excluded.net""",
        (group,),
    )
    database.execute("DELETE FROM sealed_shares WHERE group_name = ?", (group,))
