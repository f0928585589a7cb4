"""The queries for keys, names and deals. Each is answered from an index."""

import json
import zlib

import msgspec

from marias.hall.storage import (
    DamagedRecord,
    DealSummary,
    Stored,
    StoredDeal,
)
from marias.protocol.content import name_key
from marias.records.record import DealRecord, preset_of
from marias.store import queries
from marias.store.connection import (
    Database,
    first_text,
)
from marias.store.entry_log import tables_in_play
from marias.store.seals import DEAL_IS_SEALED, DEAL_IS_WITHHELD, READER_PLAYED_THE_CARDS

AFTER_EVERY_SERIAL = 2**62


class _WithRules(msgspec.Struct):
    rules: list[str]


def load(database: Database) -> Stored:
    return queries.load(database, tables_in_play(database))


def keys_of(database: Database, player_id: str) -> tuple[str, ...]:
    query = "SELECT fingerprint FROM keys WHERE player = ? ORDER BY rowid"
    return tuple(fingerprint for (fingerprint,) in database.execute(query, (player_id,)))


def guest_with_key(database: Database, name: str, key: str, preferred: str | None) -> str | None:
    query = """SELECT player FROM guest_keys WHERE name_key = ? AND key = ?
        ORDER BY CASE WHEN player = ? THEN 0 ELSE 1 END, rowid LIMIT 1"""
    return first_text(database, query, name_key(name), key, preferred)


def last_player_named(database: Database, name: str) -> str | None:
    query = "SELECT player FROM players WHERE name_key = ? ORDER BY rowid DESC LIMIT 1"
    return first_text(database, query, name_key(name))


def deals_of(
    database: Database, player_id: str, reader_id: str, before: str | None, most: int
) -> list[DealSummary]:
    """The newest first. A damaged row is left out."""
    rows = database.execute(
        f"""SELECT id, ended, game, contract, payments, record
        FROM players_deals AS listed JOIN deals USING (serial)
        WHERE player = :player AND json_valid(payments) AND NOT {DEAL_IS_WITHHELD}
            AND listed.serial < CASE WHEN :before IS NULL THEN :end
                ELSE (SELECT serial FROM deals WHERE id = :before) END
            AND (unlisted = 0 OR EXISTS (
                SELECT 1 FROM players_deals WHERE player = :reader AND serial = listed.serial))
        ORDER BY listed.serial DESC LIMIT :most""",
        {
            "player": player_id,
            "reader": reader_id,
            "before": before,
            "end": AFTER_EVERY_SERIAL,
            "most": most,
        },
    )
    return [
        DealSummary(id_, ended, game, contract, json.loads(paid), _preset_in(packed))
        for id_, ended, game, contract, paid, packed in rows
    ]


def _preset_in(packed: bytes) -> str:
    try:
        return preset_of(msgspec.json.decode(zlib.decompress(packed), type=_WithRules).rules)
    except (zlib.error, TypeError, ValueError, msgspec.DecodeError):
        return ""


def deal(
    database: Database, deal_id: str, in_parts: bool = False, reader_id: str = ""
) -> StoredDeal | None:
    row = database.execute(
        f"""SELECT record, sealed_by, private = 1 AND NOT {READER_PLAYED_THE_CARDS},
            {DEAL_IS_WITHHELD}, {DEAL_IS_SEALED} AND NOT {DEAL_IS_WITHHELD},
            (SELECT group_concat(player, ' ') FROM players_deals WHERE serial = deals.serial)
        FROM deals WHERE id = :id""",
        {"id": deal_id, "reader": reader_id},
    ).fetchone()
    if row is None:
        return None
    packed, sealed_by, private, withheld, early, players = row
    try:
        record = DealRecord.from_json(zlib.decompress(packed).decode())
    except (zlib.error, ValueError, TypeError) as error:
        raise DamagedRecord(str(error)) from None
    player_ids = frozenset((players or "").split())
    parts = record.to_parts() if in_parts else ()
    return StoredDeal(
        record, sealed_by is not None, bool(private), player_ids, parts, bool(withheld), bool(early)
    )
