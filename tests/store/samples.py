"""A finished tournament and a played day, for tests that need them stored."""

from marias.hall import storage as s


def finished_tournament(tournament, ended=1000, places=None, private=False):
    summary = s.TournamentSummary(
        tournament, ended, "voleny", "Vánoční pohár", 4, 3, "Anna", "Olga"
    )
    return s.TournamentFinished(summary, places or {"a": 1, "j": 2, "k": 3}, private)


def played_day(day, player="a", total=5, finished=True, game="voleny"):
    deals = (s.DailyDeal("c1.x", total + 2), s.DailyDeal("c2.x", -2))
    return s.DailyPlayed(day, game, player, player.upper(), deals, finished)
