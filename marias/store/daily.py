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
from marias.store.connection import Database

_FINISHERS = "FROM daily_results WHERE day = :day AND game = :game AND finished = 1"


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
        database.execute(
            """INSERT INTO streaks VALUES (:player, :day, 1, 0)
            ON CONFLICT (player) DO UPDATE SET last_day = :day,
                days = CASE WHEN streaks.last_day = :day - 1 THEN streaks.days + 1 ELSE 1 END,
                best_before = CASE WHEN streaks.days > streaks.best_before
                    THEN streaks.days ELSE streaks.best_before END
            WHERE streaks.last_day < :day""",
            {"player": played.player_id, "day": played.day},
        )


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
    return [
        StoredDay(day, game, secret, nets and msgspec.json.decode(nets, type=tuple[int, ...]))
        for day, game, secret, nets in rows
    ]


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
    return DailyStanding(own, place, finishers, leaders, *_streaks(database, day, player_id))


def _streaks(database: Database, day: int, player_id: str) -> tuple[int, int]:
    """The one that is alive on this day, and the longest."""
    query = "SELECT last_day, days, best_before FROM streaks WHERE player = ?"
    last_day, days, best_before = database.execute(query, (player_id,)).fetchone() or (0, 0, 0)
    return days if last_day >= day - 1 else 0, max(days, best_before)
