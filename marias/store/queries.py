"""The queries that are standard SQL. Each is answered from an index."""

from marias.hall.storage import (
    AccountSaved,
    ContractTotals,
    NumbersIssued,
    PlayerRating,
    Sanction,
    SessionSaved,
    Stored,
    StoredTable,
    TokenBanned,
)
from marias.store import daily, tournaments
from marias.store.connection import Database, first_text, not_banned

_RATING = "SELECT game, name, rating, deals FROM ratings"


def load(database: Database, tables: list[StoredTable]) -> Stored:
    run = database.execute
    sessions = [SessionSaved(*row) for row in run("SELECT * FROM sessions")]
    muting = run("SELECT player, names FROM sessions JOIN mutes USING (player)")
    mutes = {player: tuple(names.split()) for player, names in muting}
    names = dict(run("SELECT player, name FROM accounts"))
    sanctions = [Sanction(*row) for row in run("SELECT * FROM sanctions")]
    banned_tokens = [TokenBanned(*row) for row in run("SELECT * FROM banned_tokens")]
    motd = first_text(database, "SELECT value FROM settings WHERE name = 'motd'") or ""
    numbers = first_text(database, "SELECT value FROM settings WHERE name = 'issued'") or ""
    issued = NumbersIssued(*map(int, numbers.split()))
    running, days = tournaments.running(database), daily.sealed_days(database)
    return Stored(
        tables, sessions, mutes, names, sanctions, banned_tokens, motd, issued, running, days
    )


def account(database: Database, player_id: str) -> AccountSaved | None:
    row = database.execute("SELECT * FROM accounts WHERE player = ?", (player_id,)).fetchone()
    return None if row is None else AccountSaved(*row)


def account_with_token(database: Database, token_hash: str) -> AccountSaved | None:
    row = database.execute("SELECT * FROM accounts WHERE token_hash = ?", (token_hash,)).fetchone()
    return None if row is None else AccountSaved(*row)


def mutes_of(database: Database, player_id: str) -> tuple[str, ...]:
    names = first_text(database, "SELECT names FROM mutes WHERE player = ?", player_id)
    return tuple((names or "").split())


def statistics_of(database: Database, player_id: str) -> list[ContractTotals]:
    query = "SELECT * FROM statistics WHERE player = ? ORDER BY game, contract, declared"
    rows = database.execute(query, (player_id,))
    return [
        ContractTotals(game, contract, bool(declared), deals, won, net)
        for _, game, contract, declared, deals, won, net in rows
    ]


def ratings_of(database: Database, player_id: str) -> list[PlayerRating]:
    rows = database.execute(f"{_RATING} WHERE player = ? ORDER BY game", (player_id,))
    return [PlayerRating(*row) for row in rows]


def leaders(database: Database, game: str, most: int) -> list[PlayerRating]:
    query = f"""{_RATING} WHERE game = ? AND {not_banned("ratings.player")}
        ORDER BY rating DESC, deals DESC, name LIMIT ?"""
    return [PlayerRating(*row) for row in database.execute(query, (game, most))]
