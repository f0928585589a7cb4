"""The daily deals, in standard SQL."""

import json

import msgspec

from marias.hall.storage import (
    DailyDeal,
    DailyPlace,
    DailyPlayed,
    DailyStanding,
    DayBegun,
    DayBotPlayed,
    StoredDay,
    day_group,
)
from marias.store.connection import Database, not_banned

_FINISHERS = f"""FROM daily_results
    WHERE day = :day AND game = :game AND finished = 1 AND {not_banned("daily_results.player")}"""


def begin_day(database: Database, begun: DayBegun) -> None:
    row = (begun.day, begun.game, day_group(begun.day, begun.game), begun.secret)
    database.execute("INSERT INTO days VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING", row)


def save_bot_result(database: Database, played: DayBotPlayed) -> None:
    values = (json.dumps(played.nets), played.day, played.game)
    database.execute("UPDATE days SET bot_nets = ? WHERE day = ? AND game = ?", values)


def save_result(database: Database, played: DailyPlayed) -> None:
    result = (played.name, json.dumps(played.deals), played.total, int(played.finished))
    database.execute(
        """INSERT INTO daily_results VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (player, day, game) DO UPDATE SET name = excluded.name,
            deals = excluded.deals, total = excluded.total, finished = excluded.finished
        WHERE daily_results.finished = 0""",
        (played.player_id, played.day, played.game, *result),
    )
    if played.finished:
        row = (played.player_id, played.day)
        database.execute("INSERT INTO finished_days VALUES (?, ?) ON CONFLICT DO NOTHING", row)


def delete_oldest(database: Database, oldest_day: int, most: int) -> bool:
    """Some of what is older than `oldest_day`, but no streak. Returns whether there was any."""
    results = database.execute(
        """DELETE FROM daily_results WHERE (player, day, game) IN (
            SELECT player, day, game FROM daily_results WHERE day < ? LIMIT ?)""",
        (oldest_day, most),
    )
    # A day that is still sealed has to be loaded once more, so that its deals are opened.
    database.execute(
        "DELETE FROM days WHERE day < ? AND group_name IN (SELECT group_name FROM opened_groups)",
        (oldest_day,),
    )
    return bool(results.rowcount)


def sealed_days(database: Database) -> list[StoredDay]:
    rows = database.execute(
        """SELECT day, game, secret, bot_nets FROM days
        WHERE group_name NOT IN (SELECT group_name FROM opened_groups) ORDER BY day, game"""
    )
    return [_day_from(*row) for row in rows]


def stored_day(database: Database, day: int, game: str) -> StoredDay | None:
    query = "SELECT day, game, secret, bot_nets FROM days WHERE day = ? AND game = ?"
    row = database.execute(query, (day, game)).fetchone()
    return None if row is None else _day_from(*row)


def _day_from(day: int, game: str, secret: str, bot_nets: str | None) -> StoredDay:
    nets = None if bot_nets is None else msgspec.json.decode(bot_nets, type=tuple[int, ...])
    return StoredDay(day, game, secret, nets)


def result_of(database: Database, day: int, game: str, player_id: str) -> DailyPlayed | None:
    row = database.execute(
        "SELECT name, deals, finished FROM daily_results WHERE player = ? AND day = ? AND game = ?",
        (player_id, day, game),
    ).fetchone()
    if row is None:
        return None
    name, written, finished = row
    deals = msgspec.json.decode(written, type=tuple[DailyDeal, ...])
    return DailyPlayed(day, game, player_id, name, deals, bool(finished))


def standing(database: Database, day: int, game: str, player_id: str, most: int) -> DailyStanding:
    run, own = database.execute, result_of(database, day, game, player_id)
    values = {"day": day, "game": game, "most": most, "total": own.total if own else 0}
    finishers, better = run(
        f"SELECT count(*), count(CASE WHEN total > :total THEN 1 END) {_FINISHERS}", values
    ).fetchone()
    rows = run(
        f"""SELECT rank() OVER (ORDER BY total DESC), name, total {_FINISHERS}
        ORDER BY total DESC, name LIMIT :most""",
        values,
    )
    leaders = [DailyPlace(*row) for row in rows]
    place = better + 1 if own and own.finished else 0
    streaks, dealt = _streaks(database, day, player_id), stored_day(database, day, game)
    return DailyStanding(own, place, finishers, leaders, *streaks, dealt)


def _streaks(database: Database, day: int, player_id: str) -> tuple[int, int]:
    """The one that is alive on this day, and the longest."""
    query = "SELECT day FROM finished_days WHERE player = ? AND day <= ? ORDER BY day"
    ending_on: dict[int, int] = {}
    for (finished,) in database.execute(query, (player_id, day)):
        ending_on[finished] = ending_on.get(finished - 1, 0) + 1
    return ending_on.get(day) or ending_on.get(day - 1, 0), max(ending_on.values(), default=0)
