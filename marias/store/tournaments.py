"""Tournaments, in standard SQL."""

from marias.hall.storage import (
    ListedTournament,
    TournamentDeleted,
    TournamentFinished,
    TournamentParts,
    TournamentPartSaved,
    TournamentSummary,
)
from marias.store.connection import Database, first_text, run_on_rows

_TABLES = ("tournament_parts", "running_tournaments", "finished_tournaments", "players_tournaments")


def save_part(database: Database, saved: TournamentPartSaved) -> None:
    run, values = database.execute, saved._asdict()
    if saved.state is None:
        run("DELETE FROM tournament_parts WHERE tournament = :tournament AND part = :part", values)
        return
    run(
        """INSERT INTO tournament_parts VALUES (:tournament, :part, (
            SELECT coalesce(max(position), 0) + 1 FROM tournament_parts
            WHERE tournament = :tournament), :state)
        ON CONFLICT (tournament, part) DO UPDATE SET state = excluded.state""",
        values,
    )
    run(
        """INSERT INTO running_tournaments SELECT :tournament
        WHERE NOT EXISTS (SELECT 1 FROM finished_tournaments WHERE tournament = :tournament)
        ON CONFLICT DO NOTHING""",
        values,
    )


def finish(database: Database, finished: TournamentFinished) -> None:
    run, tournament_id = database.execute, finished.summary.tournament
    for table in ("running_tournaments", "finished_tournaments", "players_tournaments"):
        run(f"DELETE FROM {table} WHERE tournament = ?", (tournament_id,))
    row = (*finished.summary, int(finished.private))
    run("INSERT INTO finished_tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    rows = [(player_id, tournament_id, place) for player_id, place in finished.places.items()]
    run_on_rows(database, "INSERT INTO players_tournaments {}", rows)


def delete(database: Database, deleted: TournamentDeleted) -> None:
    for table in _TABLES:
        database.execute(f"DELETE FROM {table} WHERE tournament = ?", deleted)


def delete_oldest(database: Database, oldest: int) -> bool:
    """One of those that ended before `oldest`. Returns whether there was one."""
    query = "SELECT tournament FROM finished_tournaments WHERE ended < ? ORDER BY ended LIMIT 1"
    if (expired := first_text(database, query, oldest)) is not None:
        delete(database, TournamentDeleted(expired))
    return expired is not None


def running(database: Database) -> dict[str, TournamentParts]:
    listed = database.execute("SELECT tournament FROM running_tournaments ORDER BY tournament")
    return {id_: parts for (id_,) in listed.fetchall() if (parts := tournament(database, id_))}


def tournament(database: Database, tournament_id: str) -> TournamentParts | None:
    query = "SELECT part, state FROM tournament_parts WHERE tournament = ? ORDER BY position"
    return dict(database.execute(query, (tournament_id,)).fetchall()) or None


def tournaments_of(
    database: Database, player_id: str | None, reader_id: str, before: str | None, most: int
) -> list[ListedTournament]:
    earlier = """AND (ended, listed.tournament) < (
        SELECT ended, tournament FROM finished_tournaments WHERE tournament = :before)"""
    rows = database.execute(
        f"""SELECT listed.tournament, ended, game, name, rounds, entrants, winner, organiser, place
        FROM finished_tournaments AS listed
        {"LEFT" if player_id is None else "INNER"} JOIN players_tournaments AS own
            ON own.tournament = listed.tournament AND player = :player
        WHERE (private = 0 OR EXISTS (SELECT 1 FROM players_tournaments
                WHERE player = :reader AND tournament = listed.tournament))
            {"" if before is None else earlier}
        ORDER BY ended DESC, listed.tournament DESC LIMIT :most""",
        {
            "player": reader_id if player_id is None else player_id,
            "reader": reader_id,
            "before": before,
            "most": most,
        },
    )
    return [ListedTournament(TournamentSummary(*summary), place or 0) for *summary, place in rows]
