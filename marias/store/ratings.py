"""A rating for each player and game, updated by every rated deal."""

import sqlite3
from collections.abc import Mapping

from marias.wire.text import name_key

# The shown rating is a cautious estimate, mu - 3 sigma, on a scale that starts at 1,000.
_FIRST_RATING, _POINTS_A_UNIT = 1000, 20


def rate(database: sqlite3.Connection, game: str, payments: Mapping[str, int]) -> None:
    """Players rank by what they won in the deal, and equal amounts tie."""
    # Imported late: most games against bots never need it, and they should start at once.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    names = sorted(payments)
    teams = []
    for name in names:
        query = "SELECT mu, sigma FROM ratings WHERE player = ? AND game = ?"
        known = database.execute(query, (name_key(name), game)).fetchone() or ()
        teams.append([model.rating(*known)])
    amounts = sorted(set(payments.values()), reverse=True)
    rated = model.rate(teams, ranks=[amounts.index(payments[name]) for name in names])
    for name, (skill,) in zip(names, rated, strict=True):
        shown = round(_FIRST_RATING + _POINTS_A_UNIT * skill.ordinal())
        database.execute(
            """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, 1) ON CONFLICT (player, game) DO UPDATE
            SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,
                deals = deals + 1""",
            (name_key(name), game, name, skill.mu, skill.sigma, shown),
        )
