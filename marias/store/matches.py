"""Finished matches: writing, listing, reading and deleting them."""

import json
import zlib

import msgspec

from marias.hall.storage import DamagedRecord, MatchFinished, MatchSummary, StoredMatch
from marias.records.match import MatchRecord
from marias.records.record import preset_of
from marias.store.connection import (
    Database,
    delete_serials,
    run_on_rows,
)
from marias.store.reads import AFTER_EVERY_SERIAL
from marias.store.seals import MATCH_IS_WITHHELD, seal_match

_SUMMARY = "id, ended, game, preset, deals, stake, totals"


def summary_of(record: MatchRecord) -> MatchSummary:
    preset = preset_of(record.rules)
    return MatchSummary(
        record.id, record.ended, record.game, preset, record.deals, record.stake, record.totals
    )


def write_match(database: Database, finished: MatchFinished) -> None:
    *listed, totals = summary_of(finished.record)
    packed = zlib.compress(msgspec.json.encode(finished.record))
    written = database.execute(
        f"""INSERT INTO matches ({_SUMMARY}, private, record) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING""",
        (*listed, json.dumps(totals), finished.private, packed),
    )
    if written.rowcount:
        run_on_rows(
            database,
            """INSERT INTO players_matches SELECT column1, serial
            FROM ({}) AS given CROSS JOIN matches WHERE id = column2""",
            [(player_id, finished.record.id) for player_id in set(finished.people.values())],
        )
        seal_match(database, finished)


def matches_of(
    database: Database, player_id: str, reader_id: str, before: str | None, most: int
) -> list[MatchSummary]:
    """The newest first. A damaged row is left out."""
    rows = database.execute(
        f"""SELECT {_SUMMARY} FROM players_matches AS listed JOIN matches USING (serial)
        WHERE player = :player AND json_valid(totals) AND NOT {MATCH_IS_WITHHELD}
            AND listed.serial < CASE WHEN :before IS NULL THEN {AFTER_EVERY_SERIAL}
                ELSE (SELECT serial FROM matches WHERE id = :before) END
            AND (private = 0 OR EXISTS (
                SELECT 1 FROM players_matches WHERE player = :reader AND serial = listed.serial))
        ORDER BY listed.serial DESC LIMIT :most""",
        {"player": player_id, "reader": reader_id, "before": before, "most": most},
    )
    return [MatchSummary._make([*listed, json.loads(totals)]) for *listed, totals in rows]


def match(database: Database, match_id: str, reader_id: str = "") -> StoredMatch | None:
    row = database.execute(
        f"""SELECT {_SUMMARY}, private, record, {MATCH_IS_WITHHELD},
            (SELECT group_concat(player, ' ') FROM players_matches WHERE serial = matches.serial)
        FROM matches WHERE id = :id""",
        {"id": match_id, "reader": reader_id},
    ).fetchone()
    if row is None:
        return None
    *listed, totals, private, packed, withheld, players = row
    try:
        record = msgspec.json.decode(zlib.decompress(packed), type=MatchRecord)
        summary = MatchSummary._make([*listed, json.loads(totals)])
    except (zlib.error, TypeError, ValueError, msgspec.DecodeError) as error:
        raise DamagedRecord(str(error)) from None
    player_ids = frozenset((players or "").split())
    return StoredMatch(record, summary, bool(private), player_ids, bool(withheld))


def delete_oldest(database: Database, oldest: int, most: int) -> bool:
    """Some of those that ended before `oldest` and are open. Returns whether there were any."""
    expired = database.execute(
        f"SELECT serial FROM matches WHERE ended < :oldest AND NOT {MATCH_IS_WITHHELD} LIMIT :most",
        {"oldest": oldest, "reader": "", "most": most},
    ).fetchall()
    tables = ("players_matches", "grouped_matches", "matches")
    delete_serials(database, tables, [serial for (serial,) in expired])
    return bool(expired)
