"""Whether a server could read all that a database holds, in SQLite or in PostgreSQL."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from marias.hall.storage import day_group
from marias.hall.table import check_restorable
from marias.hall.tournaments.state import TournamentState
from marias.plugin import Catalog
from marias.store import daily, matches, reads, seals, tournaments
from marias.store.connection import Database, StoreError, first_text
from marias.store.sqlite.database import Unusable


def tables_checked(database: Database, games: Catalog) -> Iterator[str | None]:
    """For each table in play, why it cannot be restored, or else `None`."""
    # Here and below: stored nonsense can make a parser or a game raise anything.
    try:
        tables = reads.load(database).tables
    except StoreError:
        raise
    except Exception as error:
        raise Unusable(f"the tables in play cannot be loaded ({cause_of(error)})") from None
    for table in tables:
        try:
            check_restorable(table, games)
            yield None
        except Exception as error:
            yield f"table {table.checkpoint.table!s:.40} cannot be restored: {cause_of(error)}"


def deals_checked(database: Database) -> Iterator[str | None]:
    """For each finished deal, why it cannot be read, or else `None`."""
    for (deal_id,) in database.execute("SELECT id FROM deals ORDER BY serial"):
        yield _fault(f"deal {deal_id!s:.40}", partial(_read_deal, database, deal_id))


def _read_deal(database: Database, deal_id: str) -> None:
    stored = reads.deal(database, deal_id)
    if stored is None or stored.record.id != deal_id:
        raise Unusable("its record is that of another deal")
    listed = first_text(database, "SELECT payments FROM deals WHERE id = ?", deal_id)
    if json.loads(listed or "null") != stored.record.payments:
        raise Unusable("histories list other payments than its record has")


def matches_checked(database: Database) -> Iterator[str | None]:
    """For each finished match, why it cannot be read, or else `None`."""
    for (match_id,) in database.execute("SELECT id FROM matches ORDER BY serial"):
        yield _fault(f"match {match_id!s:.40}", partial(_read_match, database, match_id))


def _read_match(database: Database, match_id: str) -> None:
    stored = matches.match(database, match_id)
    if stored is None or stored.summary != matches.summary_of(stored.record):
        raise Unusable("histories list another result than its record has")


def groups_checked(database: Database) -> Iterator[str | None]:
    """For each opened group, why its deals cannot be compared, or else `None`."""
    for (group,) in database.execute("SELECT group_name FROM opened_groups"):
        yield _fault(f"the comparison of {group!s:.60}", partial(seals.deals_in, database, group))


def tournaments_checked(database: Database) -> Iterator[str | None]:
    """For each tournament, running or finished, why it cannot be read, or else `None`."""
    query = "SELECT * FROM running_tournaments UNION SELECT tournament FROM finished_tournaments"
    for (id_,) in database.execute(query):
        yield _fault(f"tournament {id_!s:.40}", partial(_recount, database, id_))


def _recount(database: Database, tournament_id: str) -> None:
    if (parts := tournaments.tournament(database, tournament_id)) is None:
        raise Unusable("all of it is missing")
    TournamentState.decode(tournament_id, parts).standings()


def days_checked(database: Database) -> Iterator[str | None]:
    """For each day and game of the daily deals, why it cannot be read, or else `None`."""
    query = "SELECT day, game FROM days UNION SELECT day, game FROM daily_results"
    for day, game in database.execute(query):
        name = f"the daily deals of {day_group(day, game):.60}"
        yield _fault(name, partial(_read_day, database, day, game))


def _read_day(database: Database, day: int, game: str) -> None:
    daily.stored_day(database, day, game)
    query = "SELECT player, total FROM daily_results WHERE day = ? AND game = ?"
    for player_id, total in database.execute(query, (day, game)):
        played = daily.result_of(database, day, game, player_id)
        if played is None or played.total != total:
            raise Unusable("the standings list another total than a player's deals have")


def _fault(name: str, read: Callable[[], object]) -> str | None:
    try:
        read()
    except StoreError:
        raise  # The database is lost, which is no fault of this record.
    except Exception as error:
        return f"{name} cannot be read: {cause_of(error)}"
    return None


def cause_of(error: Exception) -> str:
    # The text of a failed lookup or assertion says nothing by itself.
    return f"{repr(error) if isinstance(error, LookupError | AssertionError) else error!s:.200}"
