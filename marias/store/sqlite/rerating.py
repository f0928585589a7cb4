"""The step of the upgrade to format 6 that works the ratings out again from the stored deals.

Format 5 did not note which deals were rated, only how many of each player's. Those from before a
player registered were not, so the count is filled from the newest deal backwards.
"""

import re
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from marias.hall.players.player_ids import id_from_name
from marias.hall.ratings import Skill, UsualStake, after_deal

_BOT = re.compile(r"robot-[0-9]+")


class _Record(msgspec.Struct):
    rules: list[str]
    prepared: bool
    payments: dict[str, int]


class _Deal(NamedTuple):
    game: str
    rules: str
    payments: dict[str, int]
    """By player id."""


def rate_stored_deals(database: sqlite3.Connection) -> None:
    skills: dict[str, dict[str, Skill]] = defaultdict(dict)
    stakes: dict[tuple[str, str], UsualStake] = defaultdict(UsualStake)
    for game, rules, payments in reversed(list(_rated_deals(database))):
        moved, stakes[game, rules] = after_deal(payments, skills[game], stakes[game, rules])
        skills[game] |= moved
    database.executemany(
        "UPDATE ratings SET points = ?, rating = ? WHERE player = ? AND game = ?",
        [
            (s.points, s.shown, player, game)
            for game in skills
            for player, s in skills[game].items()
        ],
    )
    rows = [(*key, *value) for key, value in stakes.items()]
    database.executemany("INSERT INTO stakes VALUES (?, ?, ?, ?)", rows)


def _rated_deals(database: sqlite3.Connection) -> Iterator[_Deal]:
    """The newest first."""
    run = database.execute
    ratings = run("SELECT player, game, deals FROM ratings")
    wanted = {(player, game): deals for player, game, deals in ratings}
    listed = run(
        """SELECT serial, game, group_concat(player, ' ') FROM players_deals
        JOIN deals USING (serial) GROUP BY serial ORDER BY serial DESC"""
    )
    for serial, game, players in listed:
        people = players.split()
        if not all(wanted.get((player, game)) for player in people):
            continue
        (packed,) = run("SELECT record FROM deals WHERE serial = ?", (serial,)).fetchone()
        try:
            record = msgspec.json.decode(zlib.decompress(packed), type=_Record)
        except (zlib.error, TypeError, ValueError, msgspec.DecodeError):
            continue  # `marias check` names it.
        if not record.prepared and len(payments := _payments(record, people)) > 1:
            for player in people:
                wanted[player, game] -= 1
            yield _Deal(game, " ".join(record.rules), payments)


def _payments(record: _Record, people: list[str]) -> dict[str, int]:
    """Empty if a bot played. Anyone else who is not among `people` has deleted their account."""
    payments = dict.fromkeys(people, 0)
    for name, amount in record.payments.items():
        if (player := id_from_name(name)) in people:
            payments[player] = amount
        elif _BOT.fullmatch(name):
            return {}
        else:
            payments[f"deleted {player}"] = amount
    return payments
